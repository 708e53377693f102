"""A tournament's knockout, read from its sessions."""

from collections.abc import Sequence
from contextlib import suppress

from django.utils.translation import gettext as _

from games.sixtysix.ranking import KNOCKOUT
from scoring.read_model import Record, SessionRecord, TableRecord
from seating.duels import knockout as brackets
from tournament.errors import Refused
from tournament.ids import row_id


def stages_of(record: Record) -> list[SessionRecord]:
    return [session for session in record.sessions if session.method == KNOCKOUT and session.tables]


def seeds_of(record: Record, first: SessionRecord) -> list[int]:
    """As they were drawn, since a correction may have changed the ranking."""
    real = [*(player for table in first.tables for player in owners(table)), *first.byes]
    seeds = [row_id(record.tournament.id, local_id) for local_id in first.draw.get("seeds", ())]
    if not seeds:
        seeds = [r.player.id for r in record.rows(after=first.number - 1) if r.player.id in real]
    # After a swap by hand or an import, the tables say who is in which half of the draw.
    drawn = brackets.bracket(seeds).pairing(0)
    if set(map(frozenset, drawn.tables)) == {frozenset(owners(t)) for t in first.tables}:
        return seeds
    due = [
        *(player for pair in drawn.tables for player in sorted(pair, key=seeds.index)),
        *drawn.byes,
    ]
    if len(due) != len(real) or len(drawn.byes) != len(first.byes):
        message = _("Session %(session)s is not the first stage of a bracket.")
        raise Refused("no-bracket", message % {"session": first.number})
    place = dict(zip(due, real, strict=True))
    return [place[seed] for seed in seeds]


def owners(table: TableRecord) -> tuple[int, int]:
    """Whose match it is, by seat, whoever stands in."""
    one, other = (s.for_player or s.player or 0 for s in table.play.stints if s.from_hand == 1)
    return one, other


def bracket_of(
    record: Record,
    seeds: Sequence[int],
    stages: Sequence[SessionRecord],
    third_place: bool = True,
) -> brackets.Bracket:
    def played(table: TableRecord) -> brackets.Played:
        first = {line.for_player or line.player for line in table.outcome.lines if line.place == 1}
        winner = first.pop() if table.finished and len(first) == 1 else None
        return brackets.Played(owners(table), winner)

    gone = set(seeds) - {player.id for player in record.active}
    results = [[played(table) for table in stage.tables] for stage in stages]
    return brackets.bracket(seeds, results, third_place=third_place, withdrawn=gone)


def length(record: Record, sessions: Sequence[SessionRecord]) -> int:
    """A session for each stage, unless walkovers have decided all that are left."""
    first, seated = sessions[0], [session for session in sessions if session.tables]
    if seated and all(s.finished for s in seated) and len(record.active) < len(record.players):
        with suppress(Refused):
            drawn_out = bracket_of(record, seeds_of(record, first), seated, first.third_place)
            last_ties = filter(None, [*drawn_out.stages[-1], drawn_out.third_place])
            if all(tie.winner for tie in last_ties):
                return min(len(seated), len(drawn_out.stages))
    drawn = 2 * len(first.tables) + len(first.byes)
    return brackets.stages_needed(max(2, drawn or min(first.finalists, len(record.active))))
