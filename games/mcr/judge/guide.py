"""Each fan in a sentence, with a hand that earns it. The winner sits South in the East round."""

from typing import NamedTuple

from games.mcr.judge.hand import Hand
from games.mcr.judge.notation import read_hand
from games.messages import gettext_noop as _


class Entry(NamedTuple):
    definition: str
    tiles: str
    circumstances: dict[str, int] | None = None

    @property
    def example(self) -> Hand:
        return read_hand(self.tiles, seat="S", prevalent="E", **(self.circumstances or {}))


# fmt: off
GUIDE = {
    "big-four-winds": Entry(_("A pung or kong of each of the four winds."),
        "[111z] [222z] 333444z5m +5m"),
    "big-three-dragons": Entry(_("A pung or kong of each of the three dragons."),
        "[555z] [666z] 777z34m88p +5m"),
    "all-green": Entry(_("Every tile is a 2, 3, 4, 6 or 8 of bamboo, or a green dragon."),
        "[234s] [666z] 2346688s +8s"),
    "nine-gates": Entry(
        _("A concealed 1112345678999 of one suit, completed by any tile of that suit."),
        "1112345678999s +6s"),
    "four-kongs": Entry(_("All four sets are kongs, of either kind."),
        "[3333m] [7777p] [2222s] [6666z] 5p +5p"),
    "seven-shifted-pairs": Entry(_("Seven pairs that follow each other in number within one suit."),
        "3344556677889p +9p"),
    "thirteen-orphans": Entry(_("Every 1, every 9 and every honour once, and one of them twice."),
        "19m19p19s1234567z +6z"),
    "all-terminals": Entry(_("Every tile is a 1 or a 9."), "[111m] [111p] 999s11s99p +1s"),
    "little-four-winds": Entry(_("Three winds as pungs or kongs, and the other wind as the pair."),
        "[222z] [333z] 11444z67s +8s"),
    "little-three-dragons": Entry(
        _("Two dragons as pungs or kongs, and the other dragon as the pair."),
        "[666z] [456m] 55777z23p +4p"),
    "all-honours": Entry(_("Every tile is a wind or a dragon."), "[222z] [777z] 3334455z +5z"),
    "four-concealed-pungs": Entry(_("Four pungs or kongs, all made without another player's tile."),
        "222m555p888p444s7z +7z"),
    "pure-terminal-chows": Entry(
        _("In one suit, 123 twice and 789 twice, with its 5s as the pair."),
        "[123s] [789s] 1235578s +9s"),
    "quadruple-chow": Entry(_("Four identical chows."), "[345p] [345p] 33445p88s +5p"),
    "four-pure-shifted-pungs": Entry(
        _("Four pungs or kongs of one suit, each one number above the last."),
        "[444m] [555m] 66677m22z +7m"),
    "four-pure-shifted-chows": Entry(
        _("Four chows of one suit in even steps: all of one number, or all of two."),
        "[123p] [345p] 56778p44s +9p"),
    "three-kongs": Entry(_("Three of the sets are kongs, of either kind."),
        "[2222m] [8888p] [5555s] 67m33z +8m"),
    "all-terminals-and-honours": Entry(
        _("Every tile is a 1, a 9 or an honour, and both sorts appear."),
        "[999m] [333z] 111p99s66z +9s"),
    "seven-pairs": Entry(
        _("A concealed hand of seven pairs. Four like tiles can serve as two of them."),
        "2277m4499p33s116z +6z"),
    "greater-honours-and-knitted-tiles": Entry(
        _("Each of the seven honours, and any seven tiles of a knitted straight."),
        "28m369p1s1234567z +7s"),
    "all-even-pungs": Entry(_("Pungs or kongs and a pair, using only the numbers 2, 4, 6 and 8."),
        "[222m] [666p] 888s44m44s +4s"),
    "full-flush": Entry(_("Every tile is of the same suit."), "[123m] [666m] 3457899m +9m"),
    "pure-triple-chow": Entry(_("Three identical chows."), "[567s] [567s] 567s23m99p +4m"),
    "pure-shifted-pungs": Entry(
        _("Three pungs or kongs of one suit, each one number above the last."),
        "[333p] [444p] 555p78m22s +9m"),
    "upper-tiles": Entry(_("Every tile is a 7, an 8 or a 9."), "[789m] [777p] 999s88p78s +9s"),
    "middle-tiles": Entry(_("Every tile is a 4, a 5 or a 6."), "[456m] [444p] 666s66p45s +6s"),
    "lower-tiles": Entry(_("Every tile is a 1, a 2 or a 3."), "[123p] [333m] 222s11m23s +1s"),
    "pure-straight": Entry(_("Three chows that run from 1 to 9 in one suit."),
        "[123s] [456s] 789s34m77p +5m"),
    "three-suited-terminal-chows": Entry(
        _("123 and 789 in one suit, the same in another, and the third suit's 5s as the pair."),
        "[123m] [789m] 12378s55p +9s"),
    "pure-shifted-chows": Entry(
        _("Three chows of one suit in even steps: both of one number, or both of two."),
        "[234m] [456m] 678m22s55z +2s"),
    "all-fives": Entry(_("Every set holds a 5, and the pair is of 5s."),
        "[345m] [555p] 567m55s46s +5s"),
    "triple-pung": Entry(_("A pung or kong of the same number in each suit."),
        "[777m] [777p] 777s23m44z +4m"),
    "three-concealed-pungs": Entry(_("Three pungs or kongs made without another player's tile."),
        "[678m] 222m444p888s3z +3z"),
    "lesser-honours-and-knitted-tiles": Entry(
        _("Fourteen single tiles, each an honour or part of one knitted straight."),
        "147p25s369m12356z +7z"),
    "knitted-straight": Entry(
        _("147, 258 and 369, concealed and each in its own suit, standing for three sets."),
        "[666z] 147s258m369p8p +8p"),
    "upper-four": Entry(_("Every tile is numbered 6 or higher."), "[678m] [999p] 789s66p67s +8s"),
    "lower-four": Entry(_("Every tile is numbered 4 or lower."), "[234m] [111p] 123s44p23s +4s"),
    "big-three-winds": Entry(_("Pungs or kongs of three different winds."),
        "[222z] [333z] 444z56p88m +7p"),
    "mixed-straight": Entry(_("Three chows that run from 1 to 9, one in each suit."),
        "[123p] [456s] 789m55p44z +5p"),
    "reversible-tiles": Entry(
        _("Only tiles that look alike upside down: dots 1234589, bamboo 245689, white dragon."),
        "[234p] [456s] 888p99s55z +5z"),
    "mixed-triple-chow": Entry(_("The same chow in each of the three suits."),
        "[456m] [456p] 456s88m22z +8m"),
    "mixed-shifted-pungs": Entry(_("A pung or kong in each suit, each one number above the last."),
        "[555s] [666m] 777p23s33z +4s"),
    "chicken-hand": Entry(_("A winning shape that earns nothing at all, flowers apart."),
        "[234m] [777p] 345s56s33z +7s"),
    "last-tile-draw": Entry(_("The winner draws the very last tile of the wall."),
        "[345m] [888p] 234s67s44z +8s", {"self_drawn": True, "last_of_wall": True}),
    "last-tile-claim": Entry(
        _("The winner takes the discard that follows the last tile of the wall."),
        "[567m] [222p] 123s78p44z +9p", {"last_of_wall": True}),
    "out-with-replacement-tile": Entry(
        _("The winning tile is the replacement for a kong, not for a flower."),
        "[4444m] [678p] 123s56s22z +7s", {"self_drawn": True, "kong": True}),
    "robbing-the-kong": Entry(
        _("The winner takes the tile with which another player turns a melded pung into a kong."),
        "[678m] [333s] 123p56p22z +7p", {"kong": True}),
    "two-concealed-kongs": Entry(_("Two kongs, each declared from the winner's own draws."),
        "(3333m) (8888s) [456p] 67m22z +8m"),
    "all-pungs": Entry(_("All four sets are pungs or kongs."), "[333m] [777p] 999s55p66z +6z"),
    "half-flush": Entry(_("Tiles of a single suit, and honours."), "[234p] [777z] 567p99p33z +9p"),
    "mixed-shifted-chows": Entry(_("A chow in each suit, each one number above the last."),
        "[234s] [345m] 456p77z88s +7z"),
    "all-types": Entry(_("The hand has tiles of each suit, a wind and a dragon."),
        "[234m] [666z] 678p45s33z +6s"),
    "melded-hand": Entry(
        _("All four sets are melded, and another player's tile completes the pair."),
        "[234m] [678p] [345s] [777z] 8s +8s"),
    "two-dragon-pungs": Entry(_("Pungs or kongs of two different dragons."),
        "[555z] [777z] 234m68p99p +7p"),
    "outside-hand": Entry(_("Every set and the pair hold a 1, a 9 or an honour."),
        "[123m] [999p] 789s12s77z +3s"),
    "fully-concealed-hand": Entry(_("Nothing is melded, and the winner draws the winning tile."),
        "234m567m345p67s55p +8s", {"self_drawn": True}),
    "two-melded-kongs": Entry(
        _("Two melded kongs. Also written, with Concealed Kong, for one kong of each kind."),
        "[2222m] [7777s] 345p68p88m +7p"),
    "last-tile": Entry(
        _("The other three copies of the winning tile can be seen, discarded or melded."),
        "[234m] [456p] 345s67s55m +8s", {"last_of_kind": True}),
    "dragon-pung": Entry(_("A pung or kong of one dragon."), "[777z] [345m] 456p56s22m +7s"),
    "prevalent-wind": Entry(_("A pung or kong of the wind of the round."),
        "[111z] [345m] 456p56s22m +7s"),
    "seat-wind": Entry(_("A pung or kong of the winner's own wind."),
        "[222z] [456m] 567p67s33m +8s"),
    "concealed-hand": Entry(_("Nothing is melded, and the winning tile comes from another player."),
        "234m345p456s67m99s +8m"),
    "all-chows": Entry(
        _("Every set is a chow and the pair is no honour. A knitted straight passes as chows."),
        "[123m] 234p345s67s99p +8s"),
    "tile-hog": Entry(
        _("Four like tiles spread over the sets and the pair. Counts for each such tile."),
        "[555m] [456m] 567p67s99p +8s"),
    "double-pung": Entry(_("Pungs or kongs of the same number in two suits. Counts up to twice."),
        "[444m] [444s] 888p22p66m +2p"),
    "two-concealed-pungs": Entry(_("Two pungs or kongs made without another player's tile."),
        "[777m] [222s] 333p888s5z +5z"),
    "concealed-kong": Entry(_("One kong declared from the winner's own draws."),
        "(8888s) [234m] 345p45s88m +6s"),
    "all-simples": Entry(_("No 1, no 9 and no honour."), "[234m] [345p] 456s88m77p +7p"),
    "pure-double-chow": Entry(_("Two identical chows. Counts up to twice."),
        "[234m] 234m345p45s88p +6s"),
    "mixed-double-chow": Entry(_("The same chow in two suits. Counts up to twice."),
        "[345m] 345p456s56m88s +7m"),
    "short-straight": Entry(
        _("Two chows that run through six numbers of one suit. Counts up to twice."),
        "[234s] 567s345m45p88m +6p"),
    "two-terminal-chows": Entry(_("Both end chows of a suit, 123 and 789. Counts up to twice."),
        "[123p] 789p234s34m77s +5m"),
    "pung-of-terminals-or-honours": Entry(
        _("A pung or kong of 1s, of 9s or of a wind. Counts for each one."),
        "[999m] [123p] 456s78m22p +9m"),
    "melded-kong": Entry(_("One kong made with a discard, or by adding a tile to a melded pung."),
        "[8888m] [234p] 345s45m22s +6m"),
    "one-voided-suit": Entry(_("One of the three suits is missing, and the other two are there."),
        "[123m] [456m] 789m34s66z +5s"),
    "no-honours": Entry(_("No wind and no dragon."), "[999s] [234m] 345p45s77m +6s"),
    "edge-wait": Entry(_("Holding 12 or 89, and no tile but the 3 or the 7 would win."),
        "[234p] [345s] 12m678p99s +3m"),
    "closed-wait": Entry(_("Holding both ends of a chow, and no tile but its middle would win."),
        "[234m] [345p] 46s678m99p +5s"),
    "single-wait": Entry(_("Holding half of the pair, and no tile but its other half would win."),
        "[345m] [456p] 567s111m4z +4z"),
    "self-drawn": Entry(_("The winning tile comes from the wall."),
        "[456m] 567p678s23m88p +4m", {"self_drawn": True}),
    "flower-tiles": Entry(
        _("One point for each flower or season laid out, added after the minimum is met."),
        "[456m] 567p678s23m88p +4m", {"flowers": 2}),
}
# fmt: on
