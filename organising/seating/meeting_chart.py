"""Who meets whom, as the shapes of an SVG: a row and a column for each player."""

from dataclasses import dataclass
from itertools import groupby

from organising.seating.state import State
from seating.field import meetings

SIDE = 600
# A larger field shares rows, each showing the worst that it holds.
MOST_ROWS = 200
NUMBERED_ROWS = 40
PAIRS_LISTED = 30
ONCE, AGAIN, UNWANTED = range(3)


@dataclass(frozen=True)
class Label:
    text: str
    at: str


@dataclass(frozen=True)
class Picture:
    once: str
    again: str
    unwanted: str
    blocks: str
    diagonal: str
    labels: list[Label]
    rows: list[str]  # whose each row is
    pairs: list[tuple[str, str, int]]  # who meet most often
    more_pairs: int


def picture(state: State) -> Picture | None:
    met, field = meetings(state.others(())), state.everybody
    if not met:
        return None
    players = {player for pair in met for player in pair}
    order = [entrant for entrant in field.entrants if entrant.id in players]
    order.sort(key=lambda entrant: (not entrant.group, entrant.group, entrant.team))
    count = min(len(order), MOST_ROWS)
    row = {entrant.id: index * count // len(order) for index, entrant in enumerate(order)}
    step = SIDE / count

    cells: dict[tuple[int, int], int] = {}
    for (a, b), times in met.items():
        unwanted = field.team_mates(a, b) or field.kept_apart(a, b)
        kind = UNWANTED if unwanted else AGAIN if times > 1 else ONCE
        for cell in ((row[a], row[b]), (row[b], row[a])):
            cells[cell] = max(kind, cells.get(cell, ONCE))

    def squares(kind: int, share: float) -> str:
        side, inset = f"{step * share:.1f}", (1 - share) / 2
        return "".join(
            f"M{(x + inset) * step:.1f} {(y + inset) * step:.1f}h{side}v{side}h-{side}z"
            for (x, y), found in cells.items()
            if found == kind
        )

    crosses = "".join(
        f"M{x * step:.1f} {y * step:.1f}l{step:.1f} {step:.1f}m-{step:.1f} 0l{step:.1f} -{step:.1f}"
        for (x, y), found in cells.items()
        if found == UNWANTED
    )
    blocks, labels = "", []
    for group, members in groupby(order, key=lambda entrant: entrant.group):
        rows = [row[entrant.id] for entrant in members]
        start, side = rows[0] * step, (rows[-1] - rows[0] + 1) * step
        if group and len(rows) > 1:
            blocks += f"M{start:.1f} {start:.1f}h{side:.1f}v{side:.1f}h-{side:.1f}z"
            if side >= 24:
                labels.append(Label(group[:3], f"{start + side / 2:.1f}"))
    if not labels:
        every = -(-len(order) // NUMBERED_ROWS) * (2 if len(order) > 20 else 1)
        labels = [
            Label(str(state.record.players[e.id].number), f"{(row[e.id] + 0.5) * step:.1f}")
            for e in order[::every]
        ]
    repeated = [(state.names[a], state.names[b], n) for (a, b), n in met.most_common() if n > 1]
    return Picture(
        once=squares(ONCE, 0.55),
        again=squares(AGAIN, 1),
        unwanted=crosses,
        blocks=blocks,
        diagonal=f"M0 0L{SIDE} {SIDE}",
        labels=labels,
        rows=[state.names[entrant.id] for entrant in order] if count == len(order) else [],
        pairs=repeated[:PAIRS_LISTED],
        more_pairs=max(0, len(repeated) - PAIRS_LISTED),
    )
