"""The knockout with names and scores, ready to be drawn on a page, the screen or paper."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.messages import Breach
from scoring.read_model import PlayerRecord, Record, SessionRecord
from seating.duels.knockout import Tie, stage_name
from tournament.errors import Refused
from tournament.formatting import say
from windround.plugins.sixtysix.knockout import bracket_of, owners, seeds_of, stages_of
from windround.plugins.sixtysix.matches import has_score, score


@dataclass(frozen=True)
class Side:
    name: str = ""  # empty while it is not known
    number: int | None = None
    seed: int | None = None
    score: str = ""
    won: bool = False
    local_id: int | None = None


@dataclass(frozen=True)
class Duel:
    sides: tuple[Side, ...]
    session: int | None = None
    table: int | None = None


@dataclass(frozen=True)
class Stage:
    name: str
    duels: tuple[Duel, ...]
    session: int | None = None


@dataclass(frozen=True)
class Drawing:
    stages: tuple[Stage, ...]
    third_place: Duel | None
    champion: PlayerRecord | None


def draw(record: Record) -> Drawing | None:
    """None until a first stage is published, and where its tables form no bracket."""
    sessions = [session for session in stages_of(record) if not session.draft]
    if not sessions:
        return None
    try:
        seeds = seeds_of(record, sessions[0])
    except (Refused, Breach):
        return None
    bracket = bracket_of(record, seeds, sessions)
    seeded = {player: seed for seed, player in enumerate(seeds, 1)}
    played: list[SessionRecord | None] = [*sessions, *[None] * len(bracket.stages)]
    stages = tuple(
        Stage(
            say(stage_name(len(ties))),
            tuple(_duel(record, tie, session, seeded) for tie in ties),
            session.number if session else None,
        )
        for ties, session in zip(bracket.stages, played, strict=False)
    )
    third, last = bracket.third_place, played[len(stages) - 1]
    return Drawing(
        stages,
        _duel(record, third, last, seeded) if third else None,
        record.players.get(bracket.stages[-1][0].winner or 0),
    )


def _duel(record: Record, tie: Tie, session: SessionRecord | None, seeds: dict[int, int]) -> Duel:
    tables = session.tables if session else ()
    table = next((t for t in tables if set(owners(t)) == set(tie.players)), None)
    scores: dict[int | None, str] = {}
    if table and has_score(table) and not tie.walkover:
        scores = dict(zip(owners(table), map(str, score(record, table)), strict=True))
    elif tie.walkover and None not in tie.players:
        scores = {tie.winner: _("walkover")}

    def side(who: int | None) -> Side:
        if (player := record.players.get(who or 0)) is None:
            return Side(_("Bye") if tie.walkover else "")
        seed, won = seeds.get(player.id), who == tie.winner
        return Side(player.name, player.number, seed, scores.get(who, ""), won, player.local_id)

    sides = tuple(map(side, tie.players))
    return Duel(sides, table.session, table.number) if table else Duel(sides)
