"""The prize list and the diplomas."""

from collections import defaultdict

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from publishing.pages.prizes import ShownPrize, by_contest, shown, title
from publishing.printouts.layouts.diplomas import Diploma, Diplomas
from publishing.printouts.layouts.listing import Column, Listing, Row
from publishing.printouts.source import Source
from scoring.read_model import Record, TournamentRecord
from tournament.formatting import say


def prize_list(source: Source) -> list[Listing]:
    record = source.record
    if not record.prizes:
        return []
    rows: list[Row] = []
    for prizes in by_contest(record, record.prizes):
        rows.append((prizes[0].title,))
        rows += [
            (str(each.prize.place) if each.numbered else "", w.name, w.detail, w.result)
            for each in prizes
            for w in each.winners
        ]
    rows += _remarks(record)
    columns = (
        Column(_("Place"), 15, "right", bold=True),
        Column(_("Name"), bold=True, prose=True),
        Column(_("Country or players"), prose=True),
        Column(_("Result"), 66, "right"),
    )
    mark = "" if record.tournament.final else pgettext("list of prizes", "Provisional")
    secret = not all(prize.revealed for prize in record.prizes)
    note = _("Holds winners who have not been revealed yet.") if secret else ""
    return [Listing(_("Prize list"), columns, tuple(rows), mark, note, size=10)]


def _remarks(record: Record) -> list[Row]:
    """The prizes that have no winner, for staff alone, and those won on part of the play."""
    rows: list[Row] = []
    for contest in record.contests if record.prize_categories else ():
        name = say(title(record.game, contest.category, contest.part))
        if contest.undecided:
            rows.append(("", name, say(contest.undecided), _("Not decided")))
    for first, *_others in by_contest(record, record.prizes):
        if first.caveat:
            rows.append(("", first.title, first.caveat, ""))
    return [(_("Remarks"),), *rows] if rows else []


def diplomas(source: Source) -> dict[int, tuple[Diploma, ...]]:
    """By player. Each player of a winning team gets the team's."""
    record = source.record
    found = defaultdict(list)
    for order, prize in enumerate(record.prizes):
        words = shown(record, prize)
        for winner in words.winners:
            for player in winner.players:
                diploma = Diploma(
                    winner.name,
                    winner.detail,
                    *_lines(words),
                    prize.place if words.numbered else None,
                    winner.result,
                    order,
                )
                found[player.number].append(diploma)
    return {number: tuple(own) for number, own in found.items()}


def _lines(words: ShownPrize) -> tuple[str, str]:
    """A place is the headline, above its category. A category's only prize is its own headline."""
    if not words.numbered:
        return words.title, words.placing
    podium = {1: _("First place"), 2: _("Second place"), 3: _("Third place")}
    if words.prize.place not in podium:
        return words.placing, words.title
    place = podium[words.prize.place]
    shared = _("%(place)s, shared") % {"place": place}
    return shared if len(words.winners) > 1 else place, words.title


def bind_diplomas(source: Source, pieces: list[tuple[Diploma, ...]]) -> Diplomas:
    """In the order of the prize list."""
    stack = sorted((one for own in pieces for one in own), key=lambda one: one.order)
    record = source.record
    return Diplomas(tuple(stack), _(record.game.name), _occasion(record.tournament))


def _occasion(about: TournamentRecord) -> str:
    days = dict.fromkeys(day for day in (about.first_day, about.last_day) if day)
    when = " – ".join(date_format(day) for day in days)
    return ", ".join(part for part in (about.city or about.venue, when) if part)
