"""A seating replaces that of each session it names. One that has started can only gain tables."""

from django.utils.translation import gettext as _

from games.table import Stint
from organising.importing.lengths import read_lengths
from organising.importing.report import Remark
from organising.importing.rows import Source, Write, place
from organising.importing.seats import Seating, read_seatings
from organising.importing.session_formats import Format, changed_formats
from organising.services.hand_overs import seat_row
from tournament.formatting import some
from tournament.history import Change
from tournament.models import Bye, Seat, Session, Table, journal

MOST_NAMED = 24


def plan(source: Source) -> Write:
    seatings = read_seatings(source)
    formats = changed_formats(seatings, source)
    lengths = {seating.session.number: read_lengths(seating, source) for seating in seatings}
    sound = not source.report.problems
    changed = []
    for seating in seatings:
        if seating.session.started:
            _check_started(seating, source)
        elif seating.byes and not seating.tables:
            text = _("session %(session)s has byes but no tables. Give its whole seating.")
            next(iter(seating.byes.values())).refuse(text, session=seating.session.number)
        number = seating.session.number
        longer_or_shorter = lengths[number].changed and not seating.session.started
        if _count(seating, source, number in formats or longer_or_shorter):
            changed.append(seating)
            if sound:
                _warn(seating, source, formats.get(seating.session.number, {}))

    def write(change: Change) -> None:
        sessions = {session.number: session for session in change.tournament.session_set.all()}
        for number, values in formats.items():
            for name, value in values.items():
                setattr(sessions[number], name, value)
            sessions[number].save()
        for seating in changed:
            _write(seating, session := sessions[seating.session.number])
            if lengths[session.number].changed:
                lengths[session.number].write(session)

    return write


def _people(stints: tuple[Stint, ...]) -> set[tuple[int, int, int | None, int | None]]:
    return {(s.seat, s.from_hand, s.player, s.for_player) for s in stints}


def _check_started(seating: Seating, source: Source) -> None:
    session = seating.session
    there = {table.number: table for table in session.tables}
    for number, table in seating.tables.items():
        if table.first.bad:
            continue
        if number in there:
            old = there[number].play.stints
            # What a seat earned is a fact, whatever its player's status has become since.
            if _people(old) == _people(table.stints) and not source.has("substitute"):
                table.stints = old
            if set(old) != set(table.stints):
                text = _(
                    "%(place)s is seated differently, and the session has started. Change its "
                    "seats on the session’s page."
                )
                table.first.refuse(text, place=place(session.number, number))
            continue
        for row, stint in table.rows.values():
            if stint.player in session.table_of or stint.player in session.byes:
                text = _("%(name)s already has a place in session %(session)s, which has started.")
                row.refuse(text, name=source.name(stint.player), session=session.number)
    for player, row in seating.byes.items():
        if player in session.table_of and player not in session.byes:
            text = _("%(name)s already has a place in session %(session)s, which has started.")
            row.refuse(text, name=source.name(player), session=session.number)


def _count(seating: Seating, source: Source, new_format: bool) -> bool:
    """Count tables and byes, and say whether anything changes."""
    session, report = seating.session, source.report
    old = {table.number: set(table.play.stints) for table in session.tables}
    outcomes = ["same" if player in session.byes else "new" for player in seating.byes]
    for number, table in seating.tables.items():
        if number not in old:
            outcomes.append("new")
        elif old[number] != set(table.stints):
            outcomes.append("changed")
            table.first.tell(_("%(place)s is seated anew."), place=place(session.number, number))
        else:
            outcomes.append("changed" if session.draft or new_format else "same")
    if not session.started:
        for number in sorted(old.keys() - seating.tables.keys()):
            outcomes.append("removed")
            text = _("%(place)s is not in the file, and is removed.")
            report.changes.append(Remark(None, text % {"place": place(session.number, number)}))
        for player in (player for player in session.byes if player not in seating.byes):
            outcomes.append("removed")
            text = _("%(name)s no longer has a bye in session %(session)s.")
            facts = {"name": source.name(player), "session": session.number}
            report.changes.append(Remark(None, text % facts))
    report.counts.update(outcomes)
    return set(outcomes) != {"same"}


def _warn(seating: Seating, source: Source, format: Format) -> None:
    session, record = seating.session, source.record
    method = record.game.method(format.get("method", session.method))
    knockout = method and method.finalists and not method.carries
    stints = [stint for table in seating.tables.values() for stint in table.stints]
    placed = {*seating.byes, *seating.players, *(stint.for_player for stint in stints)}
    if session.started:
        placed |= {*session.byes, *session.table_of}
    left_out = [p.id for p in record.active if p.id not in placed and not knockout]
    gone = [pk for pk in seating.players if record.players[pk].status == "withdrawn"]
    barred = [pk for pk in seating.players if pk in record.disqualified and not session.started]
    for players, text in (
        (left_out, _("session %(session)s has no seat for %(names)s. They earn nothing in it.")),
        (gone, _("session %(session)s seats players who have withdrawn: %(names)s.")),
        (barred, _("session %(session)s seats players who are disqualified: %(names)s.")),
    ):
        if players:
            facts = {
                "session": session.number,
                "names": some(map(source.name, players), MOST_NAMED),
            }
            source.report.warnings.append(Remark(None, text % facts))


def _write(seating: Seating, session: Session) -> None:
    """Only the seats that differ are written, and tables keep their ids."""
    ids = {table.number: table.id for table in seating.session.tables}
    new = [Table(session=session, number=number) for number in seating.tables if number not in ids]
    ids |= {table.number: table.pk for table in Table.objects.bulk_create(new)}
    wanted = [(ids[n], stint) for n, table in seating.tables.items() for stint in table.stints]
    there = {(seat.table_id, seat.stint): seat.pk for seat in session.seats.all()}
    if not seating.session.started:
        byes = [bye.pk for bye in session.byes.all() if bye.player_id not in seating.byes]
        seats = [there[seat] for seat in there.keys() - set(wanted)]
        tables = [pk for number, pk in ids.items() if number not in seating.tables]
        for model, pks in ((Bye, byes), (Seat, seats), (Table, tables)):
            for batch in journal.batches(pks):
                model.objects.filter(pk__in=batch).delete()
    Seat.objects.bulk_create(seat_row(session, *seat) for seat in wanted if seat not in there)
    given = set(seating.session.byes)
    Bye.objects.bulk_create(
        Bye(session=session, player_id=p) for p in seating.byes if p not in given
    )
    if session.draft:
        session.state = Session.State.PUBLISHED
        session.save()
