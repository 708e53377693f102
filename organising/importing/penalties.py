"""Penalties, in the file's order. Each one that is already there answers for one equal row."""

from collections import Counter, defaultdict
from dataclasses import replace
from difflib import get_close_matches
from fractions import Fraction

from django.utils.translation import gettext as _

from games.fouls import Foul
from games.messages import Breach
from games.table import seat_of
from organising.importing.parsers import cells
from organising.importing.parsers.cells import BadCell, quoted
from organising.importing.parsers.headers import key
from organising.importing.report import Remark
from organising.importing.rows import Row, Source, Write, between
from organising.importing.stages import cross_checks
from organising.importing.stages.contents import share
from penalties.models import Penalty
from penalties.services.rulings import penalty_from
from scoring.read_model.tables import reckoned
from tournament.formatting import say
from tournament.history import Change

LONGEST_NOTE = 500


def plan(source: Source) -> Write:
    record, new = source.record, []
    standing, cancelled = Counter[Foul](), Counter[Foul]()
    for penalty in record.penalties:
        note = cells.clean(penalty.note, guarded=False) if source.has("note") else ""
        foul = replace(penalty.foul, id=0, after_session=0, note=note, voids="")
        (cancelled if penalty.cancelled else standing)[foul] += 1
    reader = Reader(source)
    for row in source.rows():
        if (read := reader.foul(row)) is None:
            continue
        foul = replace(read, after_session=0, note=read.note if source.has("note") else "")
        if standing[foul] or cancelled[foul]:
            if not standing[foul]:
                row.warn(_("this penalty was cancelled, and stays cancelled."))
            (standing if standing[foul] else cancelled)[foul] -= 1
            source.report.counts["same"] += 1
        else:
            _check_table(row, foul, source)
            new.append((row, read))
    alike = {replace(foul, note="") for foul in +standing}
    bare = _bare_amounts(source, standing)
    for row, foul in new:
        others = bare.get(foul.player or 0, [])
        if other := next((o for o in others if foul.session in (None, o.session)), None):
            text = _(
                "%(name)s already has a penalty of %(points)s in session %(session)s with no "
                "reason given, perhaps from a result sheet. If this is the same one, it would "
                "count twice: leave this row out, or cancel that penalty."
            )
            name = source.name(foul.player)
            row.warn(text, name=name, points=other.points, session=other.session)
        elif replace(foul, note="", after_session=0) in alike:
            text = _("the same penalty is already there with another note. This adds a second.")
            source.report.doubles.append(Remark(row.number, text))
    source.report.counts["new"] = len(new)

    return lambda change: store_fouls(change, [foul for _row, foul in new])


def _bare_amounts(source: Source, unmatched: Counter[Foul]) -> dict[int, list[Foul]]:
    """By player, penalties such as a result sheet's column gives, that no row has answered for."""
    found = defaultdict[int, list[Foul]](list)
    for penalty in source.record.penalties:
        foul = replace(penalty.foul, id=0, after_session=0, note="", voids="")
        bare = Foul(0, "other", foul.player, None, foul.session, points=foul.points)
        unexplained = foul == bare and not penalty.note and not penalty.cancelled
        if foul.player and foul.session and unexplained and unmatched[foul]:
            found[foul.player].append(foul)
    return found


def store_fouls(change: Change, fouls: list[Foul]) -> None:
    if fouls:
        sessions = {session.number: session for session in change.tournament.session_set.all()}
        Penalty.objects.bulk_create(
            penalty_from(foul, sessions.get(foul.session or 0), change.by) for foul in fouls
        )


class Reader:
    def __init__(self, source: Source) -> None:
        self.source, record = source, source.record
        offences = record.game.offences(record.rules).values()
        self.offences = {
            key(text): o.slug for o in offences for text in (o.name, _(o.name), o.slug)
        }
        teams = record.teams.values()
        self.teams = {key(t.name): t.id for t in teams} | {t.name: t.id for t in teams}
        self.begun = max((s.number for s in record.sessions if s.started), default=0)
        # A list that writes every amount with a minus sign means what is taken off.
        self.minus = {
            name: share(source.grid.found.of(name), lambda cell: _amount(cell) <= 0) == 1
            for name in ("points", "table_points")
        }

    def team(self, cell: str) -> int:
        if found := self.teams.get(cell) or self.teams.get(key(cell) or cell):
            return found
        raise BadCell(_("no team is called %(cell)s.") % {"cell": quoted(cell)})

    def foul(self, row: Row) -> Foul | None:
        source, record = self.source, self.source.record
        player, victim = row.get("player", source.player), row.get("victim", source.player)
        session, offence = row.get("session", source.session), row.cells.get("offence", "")
        points, deducted = row.get("points", cells.whole), row.get("table_points", cells.fraction)
        slug, note = self.offences.get(key(offence)), row.text("note", LONGEST_NOTE)
        # A slip in an offence's name must not turn it into one that pays nobody.
        if (
            not slug
            and (points or deducted)
            and not get_close_matches(key(offence), self.offences, cutoff=0.8)
        ):
            if not cells.is_blank(offence):
                text = _("%(cell)s is not in the rulebook, so it is a deduction, paid to nobody.")
                row.warn(text, cell=quoted(offence))
                note = ": ".join(filter(None, (row.text("offence", LONGEST_NOTE), note)))
            slug = "other"
        if player:
            cross_checks.player_and_team(row, player)
        after = row.get("after_session", between(0, len(record.sessions)))
        foul = Foul(
            id=0,
            offence=slug or (row.need("offence", str) or "")[:40],
            player=player.id if player else None,
            team=None if player else row.get("team", self.team),
            session=session.number if session else None,
            hand=row.get("hand", cells.whole),
            points=abs(points) if points and self.minus["points"] else points,
            table_points=abs(deducted) if deducted and self.minus["table_points"] else deducted,
            victim=victim.id if victim else None,
            minutes=row.get("minutes", cells.whole),
            dead=bool(row.get("dead", cells.yes)),
            note=note[:LONGEST_NOTE],
            after_session=self.begun if after is None else after,
        )
        if row.bad:
            return None
        try:
            return record.game.check_foul(foul, record.rules)
        except Breach as breach:
            row.refuse(say(breach.phrase))
            return None


def _amount(cell: str) -> Fraction:
    try:
        return cells.fraction(cell)
    except BadCell:
        return Fraction(0)


def _check_table(row: Row, foul: Foul, source: Source) -> None:
    record = source.record
    session = record.session(foul.session or 0)
    table = session.table_of.get(foul.player or 0) if session else None
    [ruling] = record.game.rule([foul], record.rules)
    if not cells.is_blank(row.cells.get("table", "")):
        named = source.table(row)
        if named and foul.player and named is not table:
            source.refuse_stranger(row, record.players[foul.player], named)
        if row.bad:
            return
    if table:
        # Any id will do that no stored foul has.
        ruling = replace(ruling, foul=replace(foul, id=-row.number))
        now = reckoned(table, record.game, record.rules, rulings=(*table.play.rulings, ruling))
        source.check_table(row, table, now)
    # A reseat can part a penalty from its table, so a past event may hold these.
    object_to = row.warn if source.as_written else row.refuse
    if table is None and ruling.at_a_table:
        text = _("%(name)s has no seat in session %(session)s.")
        object_to(text, name=source.name(foul.player), session=foul.session)
    elif table and foul.victim and seat_of(table.play.stints, foul.victim) is None:
        object_to(_("the victim, %(name)s, plays at another table."), name=source.name(foul.victim))
