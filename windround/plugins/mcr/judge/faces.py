"""The 34 tile faces, drawn as strokes on a 30 by 40 tile, so that no font is needed for them."""

from functools import cache

from games.mcr.judge.tiles import Tile

INK, RED, GREEN, BLUE, IVORY = "#172621", "#b3281b", "#0c7350", "#1b4f91", "#fffcf0"

BLANK = (
    '<rect x=".5" y="3" width="29" height="36.5" rx="4" fill="#2c9173"/>'
    f'<rect x=".5" y=".5" width="29" height="36.5" rx="4" fill="{IVORY}" stroke="#b9b299"'
    ' stroke-width=".8"/>'
)

NUMERALS = (
    "M11 12h15",
    "M13 8h11M11 16h15",
    "M12 6h13M13 11.5h11M11 17h15",
    "M11.5 7h14v10h-14zM16.5 7q0 5-2.5 7M20.5 7v6h3",
    "M12.5 5.5h12M17.5 5.5l-2 12M13 11h9.5l-.5 6.5M11 17.5h15",
    "M18 4.5l1 2M11 9h15M16 12.5l-3.5 5M21 12.5l3.5 5",
    "M11 11.5l14.5-2.5M16.5 5v10q0 2.5 3 2.5h5.5",
    "M16 7q0 7-5 10.5M20 6q1 8 6 11.5",
    "M12 9h9v7q0 1.5 2 1.5h3v-2M16.5 5q0 9-5 12.5",
)
MYRIAD = "M7 22.5h16M13.5 22.5q0 8-6 11.5M13.3 26.5h7.2q0 7.5-3.5 7.5l-1.5-.5"
WIND_SIGNS = (
    "M8 14h16M9.5 17.5h13v7.5h-13zM9.5 21.2h13M16 10v24M15.5 25.5q-3 4.5-9 7M16.5 25.5q3 4.5 9 7",
    "M8 14h16M16 10v8M7.5 33.5V18h17v14q0 1.5-2.5 1.5M13 20.5l1 2.5M19 20.5l-1 2.5"
    "M11.5 24h9M11 28h10M16 24v8.5",
    "M6.5 13.5h19M8 19h16v13.5H8zM13.5 13.5v7q0 4-3 6M18.5 13.5V25q0 1 1.5 1h2",
    "M12.5 12v21M6.5 19h6M5.5 29.5l7-3M18.5 11.5V31q0 2 2 2h5v-3M25 17l-6.5 4.5",
)
GREEN_DRAGON = (
    "M9.5 8l-2 6.5h17.5M15 6q-1 16-10 24M12.5 20h9.5q-3 9-12 12M13.5 21.5q3.5 8 12 10.5"
    "M20 7.5l2.5 3"
)

# Where the dots and sticks of each number lie, as x, y and colour.
Spots = list[tuple[float, float, str]]


def _rows(xs: tuple[float, ...], ys: tuple[float, ...], *colours: str) -> Spots:
    return [(x, y, colours[row % len(colours)]) for row, y in enumerate(ys) for x in xs]


DOTS: dict[int, tuple[float, Spots]] = {
    1: (11, [(15, 19, GREEN)]),
    2: (6.5, _rows((15,), (11, 27), GREEN, BLUE)),
    3: (4.8, [(8, 9, BLUE), (15, 19, RED), (22, 29, GREEN)]),
    4: (5, _rows((9, 21), (11, 27), BLUE, GREEN)),
    5: (4.4, [*_rows((8, 22), (9, 29), BLUE, GREEN), (15, 19, RED)]),
    6: (4.2, _rows((9.5, 20.5), (8, 20.5, 30), GREEN, RED, RED)),
    7: (
        3.6,
        [(7, 6.5, GREEN), (15, 10, GREEN), (23, 13.5, GREEN), *_rows((10, 20), (22.5, 31), RED)],
    ),
    8: (3.7, _rows((10, 20), (6.5, 14.8, 23.2, 31.5), BLUE)),
    9: (3.7, _rows((6.7, 15, 23.3), (8.5, 19, 29.5), BLUE, RED, GREEN)),
}
STICKS: dict[int, tuple[float, Spots]] = {
    1: (26, [(15, 19, GREEN)]),
    2: (13, _rows((15,), (11, 27), GREEN)),
    3: (13, [(15, 11, GREEN), *_rows((9, 21), (27,), GREEN)]),
    4: (13, _rows((9.5, 20.5), (11, 27), GREEN)),
    5: (13, [*_rows((7, 23), (11, 27), GREEN), (15, 19, RED)]),
    6: (13, _rows((7, 15, 23), (11, 27), GREEN)),
    7: (9, [(15, 8, RED), *_rows((7, 15, 23), (19, 30), GREEN)]),
    8: (13, _rows((5.7, 11.9, 18.1, 24.3), (11, 27), GREEN)),
    9: (9, _rows((7, 23), (8, 19, 30), GREEN) + _rows((15,), (8, 19, 30), RED)),
}


@cache
def face(tile: Tile) -> str:
    """The inside of an SVG whose view box is 0 0 30 40."""
    suit, number = divmod(tile, 10)
    return BLANK + (_character, _dots, _bamboo, _honour)[suit](number)


def _stroke(path: str, colour: str, width: float) -> str:
    return (
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:g}"'
        ' stroke-linecap="round" stroke-linejoin="round"/>'
    )


def _index(mark: object) -> str:
    """A corner mark for those who do not read Chinese."""
    return f'<text x="2.5" y="10" font-size="9.5" font-weight="700" fill="{RED}">{mark}</text>'


def _by_colour(spots: Spots, draw: str, width: float) -> str:
    colours = dict.fromkeys(colour for _x, _y, colour in spots)
    return "".join(
        _stroke("".join(f"M{x} {y}{draw}" for x, y, c in spots if c == colour), colour, width)
        for colour in colours
    )


def _character(number: int) -> str:
    return _stroke(NUMERALS[number - 1], INK, 1.8) + _stroke(MYRIAD, RED, 1.8) + _index(number)


def _dots(number: int) -> str:
    radius, spots = DOTS[number]
    centres = "".join(f"M{x} {y}h0" for x, y, _colour in spots)
    ring = _stroke(centres, IVORY, radius * 1.1)
    return _by_colour(spots, "h0", radius * 2) + ring + _by_colour(spots, "h0", radius * 0.65)


def _bamboo(number: int) -> str:
    length, spots = STICKS[number]
    width = 5 if number == 1 else 2.8
    half = (length - width) / 2
    knot = width * 0.55
    stem = _by_colour(spots, f"m0 {-half:g}v{2 * half:g}", width)
    knots = f"m{-knot:g} {-half - 0.7:g}" + f"h{2 * knot:g}m{-2 * knot:g} {half + 0.7:g}" * 3
    leaves = _stroke("M18 18q6-1 7-8q-6 1-7 8M12 25q-6-1-7-8q6 1 7 8", GREEN, 1.5)
    return stem + _by_colour(spots, knots, width / 2) + (leaves if number == 1 else "")


def _honour(number: int) -> str:
    if number <= len(WIND_SIGNS):
        return _stroke(WIND_SIGNS[number - 1], INK, 1.8) + _index("ESWN"[number - 1])
    if number == 5:
        return _stroke("M7 7h16v24H7z", BLUE, 2.2) + _stroke("M10.5 10.5h9v17h-9z", BLUE, 0.9)
    if number == 6:
        return _stroke(GREEN_DRAGON, GREEN, 2.4)
    return _stroke("M6.5 13h17l-1 10h-15zM15 5.5v28", RED, 2.8)
