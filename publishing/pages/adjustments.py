"""What a total in the standings holds beside the results of tables, so that each row adds up."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.table import Exact
from publishing.pages.figures import MINUS, decimal
from scoring.read_model import Record, Row

Figures = tuple[Exact, int]  # table points and points
# By kind, without those that come to nothing.
Adjustments = Mapping[str, Figures]
EARLIER, BYES, CARRY, PENALTIES = KINDS = "earlier", "byes", "carry", "penalties"


class Kind(NamedTuple):
    slug: str
    heading: str
    term: str  # in a sum, with %(amount)s


def added(figures: Iterable[Figures]) -> Figures:
    table_points: Exact = 0
    points = 0
    for one, other in figures:
        table_points, points = table_points + one, points + other
    return table_points, points


def of(
    total: Figures, earned: Mapping[int, Figures], known: Adjustments, first: int = 0
) -> Adjustments:
    """`earned` goes by session, and those before `first` have no column of their own.

    Whatever else a total lacks was taken by a ruling: a deduction, or a disqualification.
    """
    explained = added([*earned.values(), *known.values()])
    found = {
        EARLIER: added(figures for session, figures in earned.items() if session < first),
        **known,
        PENALTIES: (total[0] - explained[0], total[1] - explained[1]),
    }
    return {kind: figures for kind, figures in found.items() if any(figures)}


def of_player(record: Record, row: Row, first: int = 0) -> Adjustments:
    if not (row.byes or any(row.carry_over)) and min(row.lines, default=first) >= first:
        lines = row.lines.values()
        sums = sum([line.table_points for line in lines]), sum([line.points for line in lines])
        if sums == (row.table_points, row.points):
            return {}  # as for most rows
    earned = {number: (line.table_points, line.points) for number, line in row.lines.items()}
    known = {BYES: (len(row.byes) * record.game.bye(record.rules), 0), CARRY: row.carry_over}
    return of((row.table_points, row.points), earned, known, first)


def kinds(record: Record, rows: Sequence[Adjustments]) -> list[Kind]:
    """Those that some row has, in the order in which they are shown."""
    if carries(record) == {"halved"}:
        carry = pgettext("column: points lost by halving", "Halved"), _("%(amount)s by halving")
    else:
        carry = _("Carry-over"), _("%(amount)s not carried over")
    every = (
        Kind(EARLIER, _("Earlier"), ""),
        Kind(BYES, _("Bye"), _("%(amount)s for byes")),
        Kind(CARRY, *carry),
        Kind(PENALTIES, _("Penalty"), _("%(amount)s in penalties")),
    )
    return [kind for kind in every if any(kind.slug in row for row in rows)]


def in_words(record: Record, row: Row) -> tuple[str, str]:
    """Its table points and its points as sums. Each is empty if the tables alone make it."""
    parts = of_player(record, row)
    if not parts:
        return "", ""
    shown = kinds(record, [parts])

    def written(total: Exact, index: int) -> str:
        amounts = [(kind, n) for kind in shown if (n := parts[kind.slug][index])]
        terms = [
            f"{'+' if n > 0 else MINUS} {kind.term % {'amount': decimal(max(n, -n))}}"
            for kind, n in amounts
        ]
        played = decimal(total - sum(n for _kind, n in amounts))
        start = _("%(amount)s at tables") % {"amount": played}
        return " ".join([start, *terms, "=", decimal(total)]) if terms else ""

    return written(row.table_points, 0), written(row.points, 1)


def named_sums(record: Record, row: Row) -> list[str]:
    words, text = record.game.words, _("%(word)s: %(what)s")
    sums = zip((words.table_points, words.points), in_words(record, row), strict=True)
    return [text % {"word": _(word), "what": what} for word, what in sums if what]


def teams_note(rows: Sequence[Row]) -> str:
    """Why a team's total is not the sum of its players' totals."""
    if any(row.player.team and any(row.carry_over) for row in rows):
        return _("A team keeps all that its finalists had before the final.")
    return ""


def finalists_note(record: Record, rows: Sequence[Row]) -> str:
    sentences = []
    if any(row.finalist for row in rows):
        sentences.append(_("Finalists rank above all others, whatever their totals."))
    if any(row.semi_finalist for row in rows):
        sentences.append(_("Semi-finalists rank above those who did not qualify."))
    if not sentences:
        return ""
    told = {
        (False, "halved"): _("What they had before the final is halved."),
        (False, "reset"): _("They began the final from zero."),
        (True, "halved"): _("What they had before the semi-finals is halved."),
        (True, "reset"): _("They began the semi-finals from zero."),
    }
    for session in record.published:
        method = record.game.method(session.method)
        if sentence := told.pop((bool(method and method.leads_to), session.carry), ""):
            sentences.append(sentence)
    return " ".join(sentences)


def carries(record: Record) -> set[str]:
    return {session.carry for session in record.published} - {"", "whole"}
