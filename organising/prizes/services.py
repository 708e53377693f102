"""A prize-giving calls the prizes one by one: the last category first, and its last place first."""

from itertools import groupby

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from publishing.pages.prizes import title
from scoring.read_model import Record, Row, record_of
from scoring.read_model.prizes import Call, Prize
from tournament import history
from tournament.errors import Refused
from tournament.models import PrizeCall, Tournament
from tournament.rights import Actor, Right

MOST_PRIZES = 100


def in_order(record: Record) -> list[Prize]:
    """As they are called. A category's sessions, days or groups keep their own order."""
    position = {category.id: n for n, category in enumerate(record.prize_categories)}
    contests = groupby(record.prizes, key=lambda prize: (prize.category.id, prize.part))
    prizes = [prize for _contest, run in contests for prize in reversed(list(run))]
    return sorted(prizes, key=lambda prize: -position.get(prize.category.id, 0))


def waiting(record: Record) -> list[Prize]:
    """The prizes not yet revealed, the next one first."""
    if not record.tournament.prizes:
        return []
    return [prize for prize in in_order(record) if not prize.revealed]


def last_called(record: Record) -> Prize | None:
    return max((p for p in record.prizes if p.called), key=lambda p: p.called, default=None)


def overtaken(record: Record) -> list[Call]:
    """What the hall was told, and a correction has since made untrue."""
    true = {prize.call for prize in record.prizes}
    return [call for call in record.prize_calls if call not in true]


def still_to_call(record: Record) -> list[Row]:
    """The players whose prize is not yet shown, the next one first."""
    rows = {row.player.id: row for row in record.standings}
    winners = (winner.who.id for prize in waiting(record) for winner in reversed(prize.winners))
    return [rows[who] for who in winners if who in rows]


def check_places(places: int, field: str) -> None:
    if not 1 <= places <= MOST_PRIZES:
        message = _("Give a number of prizes from 1 to %(most)s.") % {"most": MOST_PRIZES}
        raise Refused("bad-prizes", message, field)


def begin(tournament: Tournament, prizes: int = 0, *, by: Actor) -> None:
    """`prizes` is the last rank with a prize. Once categories are chosen, they tell instead."""
    with history.change(tournament, by=by, needs=Right.MANAGE, even_if_final=True) as change:
        record = record_of(tournament)
        if not record.prize_categories:
            check_places(prizes, "prizes")
        elif tournament.prizes:
            return  # another device has begun it, and may be halfway through
        if not any(row.played for row in record.standings):
            raise Refused("no-results", _("No table has finished yet."))
        if record.prize_categories and all(prize.published for prize in record.prizes):
            tournament.prizecategory_set.update(published=False)  # so that there is one to call
        tournament.prizecall_set.all().delete()
        tournament.prizes = 1 if record.prize_categories else prizes
        tournament.revealed_from = None
        tournament.save()
        change.say("prize-giving", gettext_noop("Began the prize-giving."))


def reveal(tournament: Tournament, rank: int, *, by: Actor) -> None:
    """`rank` is what the organiser saw on the button, so a double tap gives nothing more away."""
    with history.change(tournament, by=by, needs=Right.MANAGE, even_if_final=True):
        record = record_of(tournament)
        if record.prize_categories:
            message = _("There are prize categories, so a rank does not say which prize is meant.")
            raise Refused("not-next", message)
        if rank != tournament.revealed_from:
            call(tournament, next((p.key for p in record.prizes if p.place == rank), ""), by=by)


def call(tournament: Tournament, key: str, *, by: Actor) -> None:
    """`key` is that of the prize on the button, so two devices that press it reveal one prize."""
    with history.change(tournament, by=by, needs=Right.MANAGE, even_if_final=True) as change:
        record = record_of(tournament)
        if any(prize.called and prize.key == key for prize in record.prizes):
            return
        prize = next(iter(waiting(record)), None)
        if prize is None or prize.key != key:
            raise Refused("not-next", _("That place is not the next one. Look again."))
        if record.prize_categories:
            _calls_of(prize).delete()
            note_call(prize.call)
            text = gettext_noop("Revealed place %(rank)s: %(prize)s.")
            name = title(record.game, prize.category, prize.part)
            change.say("reveal", text, rank=prize.place, prize=name)
        else:
            tournament.revealed_from = prize.place
            tournament.save()
            change.say("reveal", gettext_noop("Revealed place %(rank)s."), rank=prize.place)


def note_call(told: Call) -> None:
    """Needs an open change."""
    PrizeCall.objects.create(
        category_id=told.category, part=told.part, place=told.place, winners=told.winners
    )


def _calls_of(prize: Prize) -> QuerySet[PrizeCall]:
    return PrizeCall.objects.filter(category=prize.category.id, part=prize.part, place=prize.place)


def take_back(tournament: Tournament, key: str, *, by: Actor) -> None:
    """Take the prize that is on the screen off it. It is then the next one again."""
    with history.change(tournament, by=by, needs=Right.MANAGE, even_if_final=True) as change:
        record = record_of(tournament)
        prize = last_called(record)
        if prize is None or prize.key != key:
            raise Refused("not-last", _("That prize is not on the screen. Look again."))
        if record.prize_categories:
            _calls_of(prize).delete()
        else:
            lower = (other.place for other in record.prizes if other.place > prize.place)
            tournament.revealed_from = min(lower, default=None)
            tournament.save()
        change.say("prize-giving", gettext_noop("Took the last prize off the screen."))


def end(tournament: Tournament, *, show_all: bool, by: Actor, all_called: bool = False) -> None:
    """With `all_called` the organiser believes that no prize is left, and is stopped if one is."""
    with history.change(tournament, by=by, needs=Right.MANAGE, even_if_final=True) as change:
        if show_all and all_called and waiting(record_of(tournament)):
            raise Refused("not-all-called", _("A prize is still to be called. Look again."))
        tournament.prizes, tournament.revealed_from = 0, None
        tournament.prizecall_set.all().delete()
        if show_all:
            tournament.hidden_from = None
            tournament.prizecategory_set.update(published=True)
            change.say(
                "prize-giving", gettext_noop("Ended the prize-giving and showed all results.")
            )
        else:
            change.say("prize-giving", gettext_noop("Broke off the prize-giving."))
        tournament.save()
