"""Stage 5, continued: whether a column that was not read looks as if it should have been."""

from django.utils.translation import gettext as _

from organising.importing.parsers import cells, vocabulary
from organising.importing.parsers.cells import quoted
from organising.importing.parsers.countries import is_country
from organising.importing.parsers.headers import key, mentions
from organising.importing.stages import contents
from organising.importing.stages.columns import MOST, Columns, is_elsewhere
from organising.importing.stages.contents import share
from organising.importing.stages.meanings import NAMES, Meaning

NOT_PLAYING = ", ".join(
    f"{name}, {vocabulary.STATUSES[name]}" for name in ("substitute", "withdrawn", "waiting")
)


def why_it_matters(found: Columns, at: int, sample: list[str]) -> str:
    """What makes a column that was passed over look as if it changes the outcome."""
    title, layout = found.header[at], found.layout
    fined = mentions(title, vocabulary.PENALTY)
    if fined and not layout.bare and share(sample, lambda cell: cell != "0"):
        return _("it seems to hold penalties")
    if layout.bare and share(sample, lambda cell: mentions(cell, NOT_PLAYING)):
        return _("it seems to say who plays")
    if is_elsewhere(title):
        scored = mentions(title, vocabulary.POINTS)
        return _about_figures(found, at, sample, scored)
    meant = [column for _rank, column, _word in layout.meant_by(title)]
    meant = meant or [column for _tier, column, _word, _rest in found.within(at)]
    for name in meant[:1]:
        other = found.of(name)
        differs = any(one and one != two for one, two in zip(sample, other, strict=False))
        if (not other and name not in found.fields and _may_be(name, sample)) or (
            differs and key(title) in (key(name), key(layout.also.get(name, "")))
        ):
            return _("its header suggests %(name)s") % {"name": quoted(found.known.label(name))}
    if layout.bare:
        return _about_people(found, at, sample)
    if not found.unknown(at):
        return ""
    scored = "offence" in layout.columns or "penalty" in layout.columns
    if cause := _about_figures(found, at, sample, scored):
        return cause
    if share(sample, found.known.players.named) >= MOST:
        return _("it names players")
    unexplained = "offence" in layout.columns and not found.of("offence") and not found.of("note")
    if unexplained and share(sample, _is_worded) >= MOST:
        return _("it may give the offence")
    if share(sample, lambda cell: cells.status(cell) in ("substitute", "withdrawn")):
        return _("it seems to say who plays")
    return ""


def _about_figures(found: Columns, at: int, sample: list[str], scored: bool) -> str:
    """Any figure may count in a column that is `scored`. Elsewhere, rare or negative ones may."""
    if found.layout.bare or "players" in found.layout.columns or not found.unknown(at):
        return ""
    figures = [cell for cell in sample if not cells.is_blank(cell) and cell != "0"]
    if not figures or not all(map(cells.is_number, figures)):
        return ""
    telling = len(figures) * 2 <= len(sample) or min(contents.numbers_in(sample), default=0) < 0
    return _("it holds figures that may count") if scored or telling else ""


def _is_worded(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not cells.is_yes_or_no(cell)


def _may_be(name: str, sample: list[str]) -> bool:
    """A header's word alone is not enough for the commonest words."""
    if name == "number":
        return len(set(contents.numbers_in(sample))) == len(sample)
    return name not in ("name", "player", "note", "seat") or share(sample, contents.wind) == 1


def _about_people(found: Columns, at: int, sample: list[str]) -> str:
    title = found.header[at]
    if share(sample, cells.is_yes_or_no) == 1 and (
        mentions(title, NOT_PLAYING) or (mentions(title, vocabulary.PRESENT) and len({*sample}) > 1)
    ):
        return _("it seems to say who plays")
    if "country" not in found.fields and share(sample, is_country) > 0.3:
        return _("it seems to hold countries")
    beside = any(Meaning.of(code).field in NAMES for code in found.codes[max(at - 1, 0) : at + 2])
    varied = len(set(filter(None, sample))) > sum(map(bool, sample)) * MOST
    varied &= len(set(sample)) > 1 or not any(found.header)
    test = contents.is_name if beside else contents.is_full_name
    if found.unknown(at) and varied and share(sample, test) >= MOST:
        return _("it seems to hold names")
    return ""
