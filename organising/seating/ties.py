"""Ties for the last places in a knockout, semi-finals or a final, and how they are decided."""

from collections.abc import Collection
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from organising.models import Strength
from organising.seating import formats
from organising.seating.state import State, before_any_result, is_stage
from scoring.read_model import PlayerRecord, Record, SessionRecord, record_of
from tournament import history
from tournament.errors import Refused
from tournament.formatting import some
from tournament.ids import local_id_of
from tournament.models import Entry, Tournament
from tournament.rights import Actor, Right


@dataclass(frozen=True)
class Tie:
    players: list[PlayerRecord]
    through: list[PlayerRecord]  # by number, until it is decided
    decided: bool


def ties_before(record: Record, session: SessionRecord) -> list[Tie]:
    """A later stage of a knockout has none, since its players come from the bracket."""
    if not ((method := record.game.method(session.method)) and method.finalists):
        return []
    if not session.finalists:
        session = formats.choose(record, session)
    earlier = record.sessions[: session.number - 1]
    if session.started or (is_stage(session) and any(s.method == session.method for s in earlier)):
        return []
    unplayed = before_any_result(record, session)
    if unplayed and Strength.objects.filter(tournament=record.tournament.id).exists():
        return []  # the seeding decides
    first = set(record.seeding(session.number)[: session.finalists])
    ahead, behind = (record.tie_decision(session.number, side) for side in ("ahead", "behind"))
    return [
        Tie(
            [player for player in record.active if player.id in level],
            [player for player in record.active if player.id in level & first],
            level & first <= ahead and level - first <= behind,
        )
        for level in record.ties(session.number, session.finalists)
    ]


def due(record: Record, session: SessionRecord) -> list[Tie]:
    """Those that no further result can break."""
    earlier = record.sessions[: session.number - 1]
    return ties_before(record, session) if all(s.finished for s in earlier) else []


def undecided(state: State, session: SessionRecord) -> list[PlayerRecord]:
    """A swap by hand that takes one of them out of a final has decided their tie too."""
    last = state.final_tables(session)
    out = {p for p, (table, _seat) in state.planned(session).places().items() if 0 < last < table}
    return [
        player
        for tie in due(state.record, session)
        if not (tie.decided or any(player.id in out for player in tie.through))
        for player in tie.players
    ]


def decide(
    tournament: Tournament, number: int, chosen: Collection[int], *, by: Actor
) -> Entry | None:
    """`chosen` go on, by their ids. It moves nobody, and holds only while they are level."""
    with history.change(tournament, by=by, needs=Right.MANAGE) as change:
        record, chosen = record_of(tournament), set(chosen)
        ties = due(record, session) if (session := record.session(number)) else []
        level = {player.id for tie in ties for player in tie.players}
        if not (ties and chosen <= level):
            raise Refused("no-tie", _("These players are not level for a last place."), "players")
        for tie in ties:
            if sum(player.id in chosen for player in tie.players) != len(tie.through):
                message = _("Choose %(count)s of these players: %(names)s.")
                facts = {"count": len(tie.through), "names": some(tie.players)}
                raise Refused("bad-choice", message % facts, "players")
        row = tournament.session_set.get(number=number)
        sides = {"ahead": chosen, "behind": level - chosen}
        stored = {side: sorted(map(local_id_of, players)) for side, players in sides.items()}
        row.draw = row.draw | {"ties": stored}
        row.save()
        after = record_of(tournament)
        if not all(tie.decided for tie in due(after, after.sessions[number - 1])):
            message = _("Each group has its share of the places, so these cannot all go on.")
            raise Refused("bad-choice", message, "players")
        text = gettext_noop("Decided the tie before session %(session)s in favour of %(names)s.")
        names = ", ".join(player.name for player in record.active if player.id in chosen)
        change.say("tie", text, session=number, names=names)
    return change.entry
