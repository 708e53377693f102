"""What a cell, or a column of them, looks like."""

import re
from collections.abc import Callable, Iterable, Sequence

from organising.importing.parsers import cells, vocabulary
from organising.importing.parsers.countries import is_country
from organising.importing.parsers.headers import key, mentions, tokens, words
from organising.importing.stages.given import Known

# What no name holds: a link, an e-mail address, a date, a year, a colon, a sentence's end.
NOT_A_NAME = re.compile(
    r"https?:|www\.|\w@\w|\d[./-]\d\d?[./-]\d|\b(19|20)\d\d\b"
    r"|\w ?:( |$)|\w\w[,!]$|[。，：]|\d ?[人名명]|^#+ |^//"
)
COUNT = re.compile(r"[0-9]{1,4} ?(\D{1,30})")
# Between the players of a table in one cell, the surest first.
BETWEEN = (r"\s*[;|/+&]\s*", r" (?:[-–—:]|vs?\.?|gegen|contre) ", r"\s*,\s*", r"\s*[-–—]\s*", " ")


def share(sample: Iterable[str], test: Callable[[str], object]) -> float:
    """Of the cells that are not blank."""
    filled = [cell for cell in sample if not cells.is_blank(cell)]
    return sum(bool(test(cell)) for cell in filled) / len(filled) if filled else 0


def is_prose(text: str, apart: bool = False) -> bool:
    """A note or a heading. Less is needed of a line that stands `apart` from the others."""
    if NOT_A_NAME.search(text[:300]) or len(re.findall("[0-9]+", text[:300])) > 1:
        return True
    if (count := COUNT.fullmatch(text)) and mentions(count[1], vocabulary.SHEETS["players"]):
        return True
    parts = text.split()
    small = [w for w in parts[1:] if w.islower() and key(w) not in words(vocabulary.PARTICLES)]
    if text.islower():
        return len(parts) > 4
    return (len(small) > 1 and len(parts) > 3) or (apart and bool(small))


def may_be_name(text: str) -> bool:
    """Of a line that reads like prose only for its small words, as `Siti anak Juna` does."""
    parts = text.split()
    if NOT_A_NAME.search(text[:300]) or not 2 < len(parts) < 6 or any(map(str.isdigit, text)):
        return False
    ends = parts[-1][0].isupper() or key(parts[-2]) in words(vocabulary.PARTICLES)
    return parts[0][0].isupper() and ends


def may_be_heading(text: str) -> bool:
    """Of a name with nothing beside it: `France`, `Total` or `Late entries`."""
    return is_sum_word(text) or is_country(text) or is_prose(text, apart=True)


def is_title_or_sum(text: str) -> bool:
    """`Friday Pub Cup` or `Total`, which have the shape of a name."""
    return mentions(text, vocabulary.TITLE) or key(text) in words(vocabulary.SUM_ROW)


def is_sum_word(text: str) -> bool:
    return mentions(text, vocabulary.SUM_ROW)


def is_name(cell: str) -> bool:
    plain = re.fullmatch(r"[^\W\d_]([^\W\d_]|[ ,.'’·-]){1,60}", cell)
    return (
        bool(plain) and not cell.islower() and not cells.is_yes_or_no(cell) and not is_prose(cell)
    )


def is_full_name(cell: str) -> bool:
    return is_name(cell) and len(tokens(cell)) > 1


def is_ema_number(cell: str) -> bool:
    """They begin with the number of a country. A date is none."""
    return bool(re.fullmatch("[0-2]?[0-9]{7}", cell)) and not re.match("(19|20)[0-9]{6}", cell)


def wind(cell: str) -> str:
    """E, S, W, N, or O, which is East in German and West in French."""
    word = key(cell)
    for code, also in vocabulary.SEATS.items():
        if word == code.lower() or word in words(also):
            return code
    return "O" if word == "o" else ""


def meaning_of_o(winds: Iterable[str]) -> str:
    """The wind that the others leave for O, if they leave only one."""
    missing = {"E", "W"} - set(winds)
    return missing.pop() if len(missing) == 1 else ""


def table_and_wind(cell: str) -> tuple[str, str] | None:
    """From `3 E`, `E3`, `T3-East` or `3 (东)`."""
    parts = [p for p in tokens(cell) if p != "t" and p not in words(vocabulary.TABLE)]
    for number, name in (parts, parts[::-1]) if len(parts) == 2 else ():
        if number.isdigit() and wind(name):
            return number, wind(name)
    return None


def several(cell: str, known: Known) -> list[str]:
    """The players of a cell that holds a whole table or more, or else nothing."""
    for between in BETWEEN:
        parts = re.split(between, cell[:5000])
        if len(parts) % len(known.seats) == 0 and (
            between != " " or share(parts, str.isdigit) == 1
        ):
            return parts
    numbers = re.findall("[0-9]+", cell) if re.fullmatch(r"[0-9 ,;|/()–-]+", cell) else []
    return numbers if len(numbers) % len(known.seats) == 0 else []


def are_tables(sample: Sequence[str], known: Known) -> bool:
    def seated(cell: str) -> bool:
        return (
            not known.players.named(cell) and share(several(cell, known), known.players.get) > 0.5
        )

    return share(sample, seated) > 0.5


def numbers_in(sample: Iterable[str]) -> list[int]:
    """Its whole numbers, if it holds nothing else."""
    filled = [cell for cell in sample if not cells.is_blank(cell)]
    return list(map(cells.whole, filled)) if all(map(cells.is_whole, filled)) else []


def are_scores(sample: Sequence[str], seats: int) -> bool:
    """They sum to zero, table by table or all together."""
    numbers = numbers_in(sample)
    sums = [sum(numbers[at : at + seats]) for at in range(0, len(numbers), seats)]
    return any(numbers) and (sum(sums) == 0 or sums.count(0) * 2 > len(sums))


def are_table_points(sample: Sequence[str]) -> bool:
    return share(sample, lambda cell: cells.is_number(cell) and _up_to_four(cell)) == 1


def _up_to_four(cell: str) -> bool:
    try:
        return 0 <= cells.fraction(cell) <= 4
    except cells.BadCell:
        return False
