"""One hand: what it may hold, and what it pays."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.mcr.rotation import MOST_PLAYERS, PLAYING, by_wind
from games.mcr.rulebook import Rulebook
from games.messages import Breach, Phrase, gettext_noop
from games.table import Result

FLOWERS = 8
CHICKEN_HAND = 8
# No hand that the fans allow comes near; screens ask once from DOUBTFUL_VALUE up.
HIGHEST_VALUE = 999
DOUBTFUL_VALUE = 100
LONGEST_TILES = 200
FANS = 81
DRAW: Result = {"value": 0, "winner": None, "discarder": None}


def payments(
    hand: Result, base: int = 8, number: int = 1, players: int = PLAYING
) -> tuple[int, ...]:
    """All who play hand `number` pay the winner the base; whoever is liable adds its value."""
    winner, discarder = hand["winner"], hand["discarder"]
    if winner is None:
        return (0,) * players
    paid, each = [0] * players, base + hand["value"] if discarder is None else base
    for seat in by_wind(number, players):
        paid[seat] = -each
    if discarder is not None:
        paid[discarder] -= hand["value"]
    paid[winner] -= sum(paid)
    return tuple(paid)


def check(hand: Mapping[str, Any], rules: Rulebook) -> Result:
    """The hand as it is stored: value, winner and discarder, and the rest only where given."""
    winner, discarder, value = hand.get("winner"), hand.get("discarder"), hand.get("value")
    flowers = hand.get("flowers") or 0
    for seat in (winner, discarder):
        if seat is not None and not _within(seat, 0, MOST_PLAYERS - 1):
            raise Breach("unknown-seat", gettext_noop("This table has no such seat."))
    if winner is None:
        if value or discarder is not None or flowers or hand.get("chicken"):
            text = gettext_noop("Name the winner, or leave the rest empty for a draw.")
            raise Breach("no-winner", text)
        return dict(DRAW)
    if winner == discarder:
        text = gettext_noop("The winner is also the discarder. A self-drawn win has no discarder.")
        raise Breach("winner-is-discarder", text)
    if value is None:
        raise Breach("no-value", gettext_noop("A win needs its value."))
    if not _within(flowers, 0, FLOWERS):
        raise Breach("bad-flowers", gettext_noop("A hand holds 0 to 8 flowers."))
    _check_value(value, flowers, rules)

    stored: dict[str, Any] = {
        "value": value,
        "winner": int(winner),
        "discarder": None if discarder is None else int(discarder),
    }
    extras = {"flowers": flowers, "chicken": bool(hand.get("chicken")), **_judged(hand)}
    return stored | {key: extra for key, extra in extras.items() if extra}


def _check_value(value: Any, flowers: int, rules: Rulebook) -> None:
    if not _within(value, -HIGHEST_VALUE, HIGHEST_VALUE):
        text = gettext_noop("A hand’s value is a whole number, %(most)s at most.")
        raise Breach("bad-value", text, most=HIGHEST_VALUE)
    if value - flowers >= rules.minimum:
        return
    if flowers:
        text = gettext_noop(
            "A win needs %(minimum)s points without flowers, and this one has %(value)s."
        )
    else:
        text = gettext_noop("A win needs %(minimum)s points, and this one has %(value)s.")
    raise Breach("under-minimum", text, minimum=rules.minimum, value=value - flowers)


def _judged(hand: Mapping[str, Any]) -> dict[str, Any]:
    """What the hand judge adds: the tiles in its notation, and a count for each fan."""
    tiles, fans = hand.get("tiles") or "", hand.get("fans") or {}
    sound = (
        isinstance(tiles, str)
        and len(tiles) <= LONGEST_TILES
        and tiles.isprintable()
        and isinstance(fans, Mapping)
        and len(fans) <= FANS
        and all(
            isinstance(fan, str) and len(fan) <= 50 and fan.isprintable() and _within(n, 1, FLOWERS)
            for fan, n in fans.items()
        )
    )
    if not sound:
        raise Breach("bad-tiles", gettext_noop("The hand’s tiles or fans cannot be read."))
    return {"tiles": tiles, "fans": dict(fans)}


def _within(number: Any, low: int, high: int) -> bool:
    return isinstance(number, int) and not isinstance(number, bool) and low <= number <= high


def describe(hand: Result, names: Sequence[str]) -> Phrase:
    if hand["winner"] is None:
        return Phrase(gettext_noop("a draw"))
    values = {"winner": names[hand["winner"]], "value": hand["value"]}
    if hand["discarder"] is None:
        return Phrase(gettext_noop("%(winner)s wins %(value)s, self-drawn"), values)
    return Phrase(
        gettext_noop("%(winner)s wins %(value)s from %(discarder)s"),
        values | {"discarder": names[hand["discarder"]]},
    )
