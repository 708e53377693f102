"""The knockout with names and scores, ready to be drawn on a page, the screen or paper."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from django.utils.translation import gettext as _

from games.messages import Breach, Phrase, gettext_noop
from scoring.read_model import PlayerRecord, Record, SessionRecord, TableRecord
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


# Each sheet of a session asks, and the bracket is drawn once for them all.
_stages: WeakKeyDictionary[Record, dict[tuple[int | None, int | None], Phrase]]
_stages = WeakKeyDictionary()


def draw(record: Record) -> Drawing | None:
    """None until a first stage is published, and where its tables form no bracket."""
    sessions = [session for session in stages_of(record) if not session.draft]
    if not sessions:
        return None
    try:
        seeds = seeds_of(record, sessions[0])
    except (Refused, Breach):
        return None
    bracket = bracket_of(record, seeds, sessions, sessions[-1].third_place)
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


def stage_at(record: Record, table: TableRecord) -> str:
    """What a table of the knockout plays for, such as "Semi-final". Empty at any other."""
    if record not in _stages:
        _stages[record] = _stages_by_table(record)
    return say(_stages[record].get((table.session, table.number), ""))


def _stages_by_table(record: Record) -> dict[tuple[int | None, int | None], Phrase]:
    if (drawing := draw(record)) is None:
        return {}
    names = {2: Phrase(gettext_noop("Semi-final")), 4: Phrase(gettext_noop("Quarter-final"))}
    found = {
        (duel.session, duel.table): names.get(len(stage.duels)) or stage_name(len(stage.duels))
        for stage in drawing.stages
        for duel in stage.duels
    }
    if third := drawing.third_place:
        found[third.session, third.table] = Phrase(gettext_noop("Third place"))
    return found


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
