"""The 81 fans, with the fans that each one keeps from being counted."""

from dataclasses import dataclass

from games.messages import Phrase
from games.messages import gettext_noop as _


@dataclass(frozen=True)
class Fan:
    number: int
    slug: str
    points: int
    name: str
    chinese: str
    # Slugs of the fans not counted beside this one. A star limits that to this fan's own sets.
    holds: str = ""
    most: int = 1  # How often one hand can earn it.

    @property
    def phrase(self) -> Phrase:
        return Phrase(self.name)

    @property
    def excludes(self) -> tuple[str, ...]:
        return tuple(slug for slug in self.holds.split() if not slug.endswith("*"))

    @property
    def excludes_in_its_sets(self) -> tuple[str, ...]:
        return tuple(slug[:-1] for slug in self.holds.split() if slug.endswith("*"))


# fmt: off
TABLE = (
    Fan(1, "big-four-winds", 88, _("Big Four Winds"), "大四喜",
        "big-three-winds all-pungs prevalent-wind seat-wind pung-of-terminals-or-honours"),
    Fan(2, "big-three-dragons", 88, _("Big Three Dragons"), "大三元",
        "two-dragon-pungs dragon-pung"),
    Fan(3, "all-green", 88, _("All Green"), "绿一色"),
    Fan(4, "nine-gates", 88, _("Nine Gates"), "九莲宝灯",
        "full-flush concealed-hand pung-of-terminals-or-honours no-honours"),
    Fan(5, "four-kongs", 88, _("Four Kongs"), "四杠",
        "three-kongs all-pungs two-melded-kongs melded-kong single-wait"),
    Fan(6, "seven-shifted-pairs", 88, _("Seven Shifted Pairs"), "连七对",
        "seven-pairs full-flush concealed-hand no-honours single-wait"),
    Fan(7, "thirteen-orphans", 88, _("Thirteen Orphans"), "十三幺",
        "all-terminals-and-honours all-types concealed-hand single-wait"),

    Fan(8, "all-terminals", 64, _("All Terminals"), "清幺九",
        "all-terminals-and-honours all-pungs outside-hand pung-of-terminals-or-honours "
        "no-honours"),
    Fan(9, "little-four-winds", 64, _("Little Four Winds"), "小四喜",
        "big-three-winds pung-of-terminals-or-honours"),
    Fan(10, "little-three-dragons", 64, _("Little Three Dragons"), "小三元",
        "two-dragon-pungs dragon-pung"),
    Fan(11, "all-honours", 64, _("All Honours"), "字一色",
        "all-terminals-and-honours all-pungs outside-hand pung-of-terminals-or-honours"),
    Fan(12, "four-concealed-pungs", 64, _("Four Concealed Pungs"), "四暗刻",
        "three-concealed-pungs all-pungs concealed-hand two-concealed-pungs"),
    Fan(13, "pure-terminal-chows", 64, _("Pure Terminal Chows"), "一色双龙会",
        "seven-pairs full-flush all-chows pure-double-chow two-terminal-chows no-honours"),

    Fan(14, "quadruple-chow", 48, _("Quadruple Chow"), "一色四同顺",
        "pure-triple-chow pure-shifted-pungs tile-hog pure-double-chow"),
    Fan(15, "four-pure-shifted-pungs", 48, _("Four Pure Shifted Pungs"), "一色四节高",
        "pure-triple-chow pure-shifted-pungs all-pungs"),

    Fan(16, "four-pure-shifted-chows", 32, _("Four Pure Shifted Chows"), "一色四步高",
        "pure-shifted-chows short-straight two-terminal-chows"),
    Fan(17, "three-kongs", 32, _("Three Kongs"), "三杠", "two-melded-kongs melded-kong"),
    Fan(18, "all-terminals-and-honours", 32, _("All Terminals and Honours"), "混幺九",
        "all-pungs outside-hand pung-of-terminals-or-honours"),

    Fan(19, "seven-pairs", 24, _("Seven Pairs"), "七对", "concealed-hand single-wait"),
    Fan(20, "greater-honours-and-knitted-tiles", 24,
        _("Greater Honours and Knitted Tiles"), "七星不靠",
        "lesser-honours-and-knitted-tiles all-types concealed-hand single-wait"),
    Fan(21, "all-even-pungs", 24, _("All Even Pungs"), "全双刻",
        "all-pungs all-simples no-honours"),
    Fan(22, "full-flush", 24, _("Full Flush"), "清一色", "no-honours"),
    Fan(23, "pure-triple-chow", 24, _("Pure Triple Chow"), "一色三同顺",
        "pure-shifted-pungs pure-double-chow"),
    Fan(24, "pure-shifted-pungs", 24, _("Pure Shifted Pungs"), "一色三节高", "pure-triple-chow"),
    Fan(25, "upper-tiles", 24, _("Upper Tiles"), "全大", "upper-four no-honours"),
    Fan(26, "middle-tiles", 24, _("Middle Tiles"), "全中", "all-simples no-honours"),
    Fan(27, "lower-tiles", 24, _("Lower Tiles"), "全小", "lower-four no-honours"),

    Fan(28, "pure-straight", 16, _("Pure Straight"), "清龙", "short-straight* two-terminal-chows*"),
    Fan(29, "three-suited-terminal-chows", 16, _("Three-Suited Terminal Chows"), "三色双龙会",
        "all-chows mixed-double-chow two-terminal-chows no-honours"),
    Fan(30, "pure-shifted-chows", 16, _("Pure Shifted Chows"), "一色三步高"),
    Fan(31, "all-fives", 16, _("All Fives"), "全带五", "all-simples no-honours"),
    Fan(32, "triple-pung", 16, _("Triple Pung"), "三同刻", "double-pung"),
    Fan(33, "three-concealed-pungs", 16, _("Three Concealed Pungs"), "三暗刻",
        "two-concealed-pungs"),

    Fan(34, "lesser-honours-and-knitted-tiles", 12,
        _("Lesser Honours and Knitted Tiles"), "全不靠",
        "all-types concealed-hand single-wait"),
    Fan(35, "knitted-straight", 12, _("Knitted Straight"), "组合龙"),
    Fan(36, "upper-four", 12, _("Upper Four"), "大于五", "no-honours"),
    Fan(37, "lower-four", 12, _("Lower Four"), "小于五", "no-honours"),
    Fan(38, "big-three-winds", 12, _("Big Three Winds"), "三风刻", "pung-of-terminals-or-honours*"),

    Fan(39, "mixed-straight", 8, _("Mixed Straight"), "花龙"),
    Fan(40, "reversible-tiles", 8, _("Reversible Tiles"), "推不倒", "one-voided-suit"),
    Fan(41, "mixed-triple-chow", 8, _("Mixed Triple Chow"), "三色三同顺", "mixed-double-chow*"),
    Fan(42, "mixed-shifted-pungs", 8, _("Mixed Shifted Pungs"), "三色三节高"),
    Fan(43, "chicken-hand", 8, _("Chicken Hand"), "无番和"),
    Fan(44, "last-tile-draw", 8, _("Last Tile Draw"), "妙手回春", "self-drawn"),
    Fan(45, "last-tile-claim", 8, _("Last Tile Claim"), "海底捞月"),
    Fan(46, "out-with-replacement-tile", 8, _("Out with Replacement Tile"), "杠上开花",
        "self-drawn"),
    Fan(47, "robbing-the-kong", 8, _("Robbing the Kong"), "抢杠和", "last-tile"),
    Fan(48, "two-concealed-kongs", 8, _("Two Concealed Kongs"), "双暗杠",
        "two-concealed-pungs concealed-kong"),

    Fan(49, "all-pungs", 6, _("All Pungs"), "碰碰和"),
    Fan(50, "half-flush", 6, _("Half Flush"), "混一色"),
    Fan(51, "mixed-shifted-chows", 6, _("Mixed Shifted Chows"), "三色三步高"),
    Fan(52, "all-types", 6, _("All Types"), "五门齐"),
    Fan(53, "melded-hand", 6, _("Melded Hand"), "全求人", "single-wait"),
    Fan(54, "two-dragon-pungs", 6, _("Two Dragon Pungs"), "双箭刻", "dragon-pung"),

    Fan(55, "outside-hand", 4, _("Outside Hand"), "全带幺"),
    Fan(56, "fully-concealed-hand", 4, _("Fully Concealed Hand"), "不求人",
        "concealed-hand self-drawn"),
    Fan(57, "two-melded-kongs", 4, _("Two Melded Kongs"), "双明杠", "melded-kong"),
    Fan(58, "last-tile", 4, _("Last Tile"), "和绝张"),

    Fan(59, "dragon-pung", 2, _("Dragon Pung"), "箭刻", "pung-of-terminals-or-honours*"),
    Fan(60, "prevalent-wind", 2, _("Prevalent Wind"), "圈风刻", "pung-of-terminals-or-honours*"),
    Fan(61, "seat-wind", 2, _("Seat Wind"), "门风刻", "pung-of-terminals-or-honours*"),
    Fan(62, "concealed-hand", 2, _("Concealed Hand"), "门前清"),
    Fan(63, "all-chows", 2, _("All Chows"), "平和", "no-honours"),
    Fan(64, "tile-hog", 2, _("Tile Hog"), "四归一", most=3),
    Fan(65, "double-pung", 2, _("Double Pung"), "双同刻", most=2),
    Fan(66, "two-concealed-pungs", 2, _("Two Concealed Pungs"), "双暗刻"),
    Fan(67, "concealed-kong", 2, _("Concealed Kong"), "暗杠"),
    Fan(68, "all-simples", 2, _("All Simples"), "断幺", "no-honours"),

    Fan(69, "pure-double-chow", 1, _("Pure Double Chow"), "一般高", most=2),
    Fan(70, "mixed-double-chow", 1, _("Mixed Double Chow"), "喜相逢", most=2),
    Fan(71, "short-straight", 1, _("Short Straight"), "连六", most=2),
    Fan(72, "two-terminal-chows", 1, _("Two Terminal Chows"), "老少副", most=2),
    Fan(73, "pung-of-terminals-or-honours", 1, _("Pung of Terminals or Honours"), "幺九刻", most=4),
    Fan(74, "melded-kong", 1, _("Melded Kong"), "明杠"),
    Fan(75, "one-voided-suit", 1, _("One Voided Suit"), "缺一门"),
    Fan(76, "no-honours", 1, _("No Honours"), "无字"),
    Fan(77, "edge-wait", 1, _("Edge Wait"), "边张"),
    Fan(78, "closed-wait", 1, _("Closed Wait"), "坎张"),
    Fan(79, "single-wait", 1, _("Single Wait"), "单钓将"),
    Fan(80, "self-drawn", 1, _("Self-Drawn"), "自摸"),
    Fan(81, "flower-tiles", 1, _("Flower Tiles"), "花牌", most=8),
)
# fmt: on

FANS = {fan.slug: fan for fan in TABLE}
