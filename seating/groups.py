"""Drawing groups, seating them side by side, and seeding semi-finals."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from random import Random

from games.messages import Breach, gettext_noop
from seating.field import Field, Remainder, Seating
from seating.parting import Bonds, Place, part

Groups = Sequence[Sequence[int]]

COUNTRY, CLUB, TEAM, WISH = (1 << 12 * rank for rank in range(4))


def sizes(players: int, groups: int, seats: int) -> list[int]:
    """As even as can be, the largest first. At tables of more than two, in whole tables."""
    if players < groups * seats:
        text = gettext_noop(
            "%(groups)s groups need at least %(needed)s players, and %(players)s are playing."
        )
        raise Breach("groups", text, groups=groups, needed=groups * seats, players=players)
    unit = seats if seats > 2 else 1
    units, left = divmod(players, unit)
    found = [unit * (units // groups + (index < units % groups)) for index in range(groups)]
    found[-1] += left
    return sorted(found, reverse=True)


def bonds_of(field: Field, clubs: Mapping[int, str]) -> Bonds:
    """Why players belong in different groups: a wish, a team, a club, and lastly a country."""
    bonds: dict[int, dict[Hashable, int]] = defaultdict(dict)
    for entrant in field.entrants:
        shared = {TEAM: entrant.team, CLUB: clubs.get(entrant.id), COUNTRY: entrant.group}
        bonds[entrant.id] |= {(weight, name): weight for weight, name in shared.items() if name}
    for pair in field.apart:
        for player in pair:
            bonds[player][pair] = WISH
    return bonds


def draw(
    players: Sequence[int], sizes: Sequence[int], bonds: Bonds, *, seeded: bool, seed: int = 0
) -> list[list[int]]:
    """Seeded, the players come best first and are dealt to and fro, one of each pot to a group."""
    rng = Random(seed)
    order = list(players) if seeded else rng.sample(players, len(players))
    indexes = list(range(len(sizes)))
    dealt = [
        (row, group)
        for row in range(max(sizes))
        for group in (indexes[::-1] if row % 2 else indexes)
        if row < sizes[group]
    ]
    places = [Place(row if seeded else 0, {group: 1}) for row, group in dealt]
    groups: list[list[int]] = [[] for _ in sizes]
    for (_row, group), player in zip(dealt, part(order, places, bonds, rng), strict=True):
        groups[group].append(player)
    return groups


def joined(groups: Groups, players: Sequence[int], bonds: Bonds, seats: int) -> list[list[int]]:
    """The groups of these players. A newcomer fills a short table, in the smallest group."""
    playing, known = set(players), {player for group in groups for player in group}
    found = [[player for player in group if player in playing] for group in groups]
    for new in (player for player in players if player not in known):
        own = bonds.get(new, {})
        costs = [
            (
                len(group) >= seats,
                seats > 2 and not len(group) % seats,
                len(group),
                sum(own.get(bond, 0) for player in group for bond in bonds.get(player, ())),
            )
            for group in found
        ]
        found[costs.index(min(costs))].append(new)
    return found


def fields_of(field: Field, groups: Groups) -> list[Field]:
    """A field for each group. Entrants of no group are substitutes, and fill what they can."""
    members = {player for group in groups for player in group}
    spare = [entrant.id for entrant in field.entrants if entrant.id not in members]
    filled = [list(group) for group in groups]
    for group in sorted(filled, key=lambda group: -len(group) % field.size):
        if (short := -len(group) % field.size) <= len(spare):
            group += spare[:short]
            del spare[:short]
    return [
        replace(
            field,
            # A pin is to a table of the hall, so it is heeded once the groups are side by side.
            entrants=tuple(replace(field.by_id[player], table=None) for player in group),
            apart=frozenset(pair for pair in field.apart if {*pair} <= {*group}),
            remainder=Remainder.EMPTY if len(group) < field.size else field.remainder,
        )
        for group in filled
    ]


def share_of(session: Seating, group: Collection[int]) -> Seating:
    """The tables and byes of one group."""
    tables = {n: seats for n, seats in session.tables.items() if any(p in group for p in seats)}
    return Seating(tables, tuple(player for player in session.byes if player in group))


def side_by_side(shares: Iterable[Seating]) -> Seating:
    """One session of all the groups, with the first group at the first tables."""
    shares = list(shares)
    tables = (seats for share in shares for seats in share.tables.values())
    return Seating(dict(enumerate(tables, 1)), tuple(p for share in shares for p in share.byes))


def semi_finals(
    qualified: Sequence[int], seats: int, groups: Groups = (), standing: Groups = ()
) -> list[list[int]]:
    """Tables of equal strength from players who come best first, with group-mates apart.

    Those at the `standing` tables who still qualify stay there, and the others fill the gaps.
    """
    count = len(qualified) // seats
    bonds: Bonds = {p: {index: 1} for index, group in enumerate(groups) for p in group}
    if len(standing) == count:
        return joined(standing, qualified, bonds, seats)
    return draw(qualified, [seats] * count, bonds, seeded=True)
