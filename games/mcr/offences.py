"""What a player can do wrong, the commonest first. Rulebooks say what each costs."""

from typing import NamedTuple

from games.messages import gettext_noop


class Wording(NamedTuple):
    name: str
    description: str


OFFENCES = {
    "false-hu-under-8": Wording(
        gettext_noop("False Hu: too few points"),
        gettext_noop("The hand is complete, but short of the minimum."),
    ),
    "false-hu-waiting": Wording(
        gettext_noop("False Hu: the wrong tile"),
        gettext_noop("The hand is waiting, but for another tile."),
    ),
    "false-hu-invalid": Wording(
        gettext_noop("False Hu: not a hand"),
        gettext_noop("The hand is incomplete, or has a wrong tile or tile count."),
    ),
    "wrong-tile-count": Wording(
        gettext_noop("Wrong tile count"),
        gettext_noop("The player does not hold 13 tiles between turns."),
    ),
    "late-claim": Wording(
        gettext_noop("Late claim"), gettext_noop("The player claimed a discard after 3 seconds.")
    ),
    "changed-call": Wording(
        gettext_noop("Changed call"),
        gettext_noop("The player claimed a discard and did not take it."),
    ),
    "early-touch": Wording(
        gettext_noop("Early touch"),
        gettext_noop("The player touched the wall before the discard on their left."),
    ),
    "early-touch-seen": Wording(
        gettext_noop("Early touch, tile seen"),
        gettext_noop("The player touched the wall too early and saw the tile."),
    ),
    "false-set": Wording(
        gettext_noop("False set"),
        gettext_noop("The player made a wrong chow, pung, kong or flower replacement."),
    ),
    "false-set-mended": Wording(
        gettext_noop("False set, mended"),
        gettext_noop("The player noticed a wrong set before discarding."),
    ),
    "false-concealed-kong": Wording(
        gettext_noop("False concealed kong"),
        gettext_noop("The four tiles of a concealed kong are not alike."),
    ),
    "wrong-word": Wording(
        gettext_noop("Wrong word"), gettext_noop("The player used a wrong word for a call.")
    ),
    "tile-from-wrong-place": Wording(
        gettext_noop("Tile from the wrong place"),
        gettext_noop("The player drew from the wrong part of the wall."),
    ),
    "wall-tile-exposed": Wording(
        gettext_noop("Wall tile exposed"), gettext_noop("The player showed a tile of the wall.")
    ),
    "wall-destroyed": Wording(
        gettext_noop("Wall destroyed"),
        gettext_noop("The player upset the wall so that play cannot go on."),
    ),
    "hu-not-shown": Wording(
        gettext_noop("Hu not shown"), gettext_noop("The player called Hu and showed no tiles.")
    ),
    "own-tile-exposed": Wording(
        gettext_noop("Own tile exposed"),
        gettext_noop("The player showed or dropped a tile of their own."),
    ),
    "opponent-tile-exposed": Wording(
        gettext_noop("Opponent’s tile exposed"),
        gettext_noop("The player showed a tile of another’s."),
    ),
    "opened-on-hu": Wording(
        gettext_noop("Opened on a Hu"),
        gettext_noop("The player laid their hand open on another’s good Hu."),
    ),
    "opened-on-false-hu": Wording(
        gettext_noop("Opened on a false Hu"),
        gettext_noop("The player laid their hand open on a false Hu."),
    ),
    "winning-tile-left": Wording(
        gettext_noop("Winning tile left"),
        gettext_noop("The player counted without taking the winning tile."),
    ),
    "passing-information": Wording(
        gettext_noop("Passing information"),
        gettext_noop("The player signalled or talked about tiles."),
    ),
    "obstruction": Wording(
        gettext_noop("Obstruction"), gettext_noop("The player stalled or disturbed the game.")
    ),
    "conduct": Wording(
        gettext_noop("Conduct"), gettext_noop("The player used a phone, smoked or made noise.")
    ),
    "late-arrival": Wording(
        gettext_noop("Late arrival"), gettext_noop("The player came to the table late.")
    ),
    "other": Wording(gettext_noop("Other"), gettext_noop("Anything else. Say what in the note.")),
    "disqualified": Wording(
        gettext_noop("Disqualification"),
        gettext_noop("The player cheated or caused a grave disturbance."),
    ),
}
