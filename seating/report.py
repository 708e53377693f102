"""How good a schedule is: each measure beside its lower bound, and the wishes it breaks."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from games.messages import Phrase, gettext_noop
from seating.field import Entrant, Field, Pair, Seating, forced_meetings, meetings, seat_counts


@dataclass(frozen=True)
class Measure:
    code: str
    value: int
    bound: int
    """No seating of the same players, with the same byes, has less. It may be out of reach."""

    @property
    def unbeatable(self) -> bool:
        return self.value == self.bound


def measures(field: Field, sessions: Sequence[Seating]) -> list[Measure]:
    """By priority. Those that do not apply, such as team-mates without teams, are left out."""
    met = meetings(sessions)
    team_mates = _within("team-mates", field, sessions, met, lambda entrant: entrant.team)
    found = [
        team_mates,
        _repeats(field, met, teams_apart=not (team_mates and team_mates.value)),
        _within("compatriots", field, sessions, met, lambda entrant: entrant.group),
        _wind_spread(field, sessions),
        _returns(field, sessions),
        _bye_spread(field, sessions),
    ]
    return [measure for measure in found if measure]


def _within(
    code: str,
    field: Field,
    sessions: Sequence[Seating],
    met: Counter[Pair],
    kind: Callable[[Entrant], str],
) -> Measure | None:
    kinds = {entrant.id: kind(entrant) for entrant in field.entrants if kind(entrant)}
    if len(set(kinds.values())) == len(kinds):
        return None
    value = sum(times for (a, b), times in met.items() if a in kinds and kinds[a] == kinds.get(b))
    bound = sum(
        forced_meetings(members, len(session.tables))
        for session in sessions
        for members in Counter(kinds[p] for p in session.places() if p in kinds).values()
    )
    return Measure(code, value, bound)


def _repeats(field: Field, met: Counter[Pair], *, teams_apart: bool) -> Measure:
    """Whoever has more meetings than possible opponents must meet somebody again."""
    had: Counter[int] = Counter()
    for (a, b), times in met.items():
        had[a] += times
        had[b] += times
    team = {p: field.by_id[p].team for p in had if teams_apart and p in field.by_id}
    sizes = Counter(filter(None, team.values()))
    excess = sum(max(0, n - len(had) + sizes.get(team.get(p, ""), 1)) for p, n in had.items())
    return Measure("repeats", met.total() - len(met), (excess + 1) // 2)


def _wind_spread(field: Field, sessions: Sequence[Seating]) -> Measure:
    counts = seat_counts(sessions, field.size).values()
    value = max((max(had) - min(had) for had in counts), default=0)
    return Measure("wind-spread", value, int(any(sum(had) % field.size for had in counts)))


def _returns(field: Field, sessions: Sequence[Seating]) -> Measure:
    """Pinned players are meant to return, and are not counted."""
    visits = Counter(
        (player, number)
        for session in sessions
        for player, (number, _) in session.places().items()
        if not field.pin(player)
    )
    tables = len({number for session in sessions for number in session.tables})
    played = Counter(player for player, _ in visits.elements())
    bound = sum(max(0, times - tables) for times in played.values())
    return Measure("returns", visits.total() - len(visits), bound)


def _bye_spread(field: Field, sessions: Sequence[Seating]) -> Measure | None:
    byes = Counter(player for session in sessions for player in session.byes)
    if not byes:
        return None
    always = set.intersection(*({*session.places(), *session.byes} for session in sessions))
    counts = [byes[player] for player in always]
    if not counts:
        return None
    return Measure("bye-spread", max(counts) - min(counts), int(sum(counts) % len(counts) > 0))


NO_TABLE = gettext_noop(
    "%(player)s is pinned to table %(table)s, which is not in use (sessions: %(sessions)s)."
)
ELSEWHERE = gettext_noop(
    "%(player)s is pinned to table %(table)s, but sits elsewhere (sessions: %(sessions)s)."
)
MEET = gettext_noop(
    "%(one)s and %(other)s are to be kept apart, but meet (sessions: %(sessions)s)."
)


def unmet_wishes(
    field: Field, sessions: Mapping[int, Seating], names: Mapping[int, str]
) -> Iterator[Phrase]:
    """Sessions are given by number."""
    tables = {
        number: {player: table for player, (table, _) in session.places().items()}
        for number, session in sessions.items()
    }
    for entrant in field.entrants:
        if not (pin := entrant.table):
            continue
        away = [number for number, at in tables.items() if at.get(entrant.id, pin) != pin]
        for text, exists in ((NO_TABLE, False), (ELSEWHERE, True)):
            if listed := ", ".join(str(n) for n in away if (pin in sessions[n].tables) == exists):
                yield Phrase(text, {"player": names[entrant.id], "table": pin, "sessions": listed})
    for a, b in sorted(field.apart):
        if listed := ", ".join(
            str(n) for n, at in tables.items() if a in at and at[a] == at.get(b)
        ):
            yield Phrase(MEET, {"one": names[a], "other": names[b], "sessions": listed})
