"""Choosing the prizes. None of this moves a figure, so it goes on once the tournament is final."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django_countries import countries

from games.messages import Phrase
from games.prizes import Category, Kind, Ties
from games.prizes.categories import GROUPS, PERIODS
from organising.prizes import services
from publishing.pages.prizes import kinds, title
from scoring.read_model import record_of
from tournament import history, tags
from tournament.errors import Gone, Refused
from tournament.models import Player, PrizeCategory, PrizeDecision, Team, Tournament
from tournament.models.tournament import MOST_SESSIONS
from tournament.rights import Actor, Right
from tournament.services.checks import validate

MOST_CATEGORIES = 50
USUAL_PLACES: dict[str, int] = {Kind.PLACES: 3, Kind.TEAMS: 3}


def _change(
    subject: Tournament | PrizeCategory, by: Actor
) -> AbstractContextManager[history.Change]:
    return history.change(subject, by=by, needs=Right.MANAGE, even_if_final=True)


def _name(row: PrizeCategory) -> Phrase | str:
    return title(row.tournament.game, Category(row.pk, row.kind, row.subject, title=row.title))


def add(
    tournament: Tournament, kind: str, values: Mapping[str, Any], *, by: Actor
) -> PrizeCategory:
    """`values` holds any of `subject`, `places`, `title` and `skip_totals`."""
    with _change(tournament, by) as change:
        if kind not in (known := kinds(tournament.game)):
            message = _("Choose from: %(known)s.") % {"known": ", ".join(known)}
            raise Refused("unknown-kind", message, "kind")
        others = list(tournament.prizecategory_set.all())
        if len(others) >= MOST_CATEGORIES:
            message = _("A tournament holds %(most)s prize categories at most.")
            raise Refused("too-many-categories", message % {"most": MOST_CATEGORIES})
        row = PrizeCategory(tournament=tournament, kind=kind, places=USUAL_PLACES.get(kind, 1))
        if tournament.prizes and not others:
            places = _keep_places(tournament)
            row = places if kind == Kind.PLACES else row
        if kind != Kind.PLACES:
            row.position = max((other.position for other in others), default=0) + 1
        _save(row, values)
        change.say("prizes", gettext_noop("Added the prize category “%(name)s”."), name=_name(row))
    return row


def _keep_places(tournament: Tournament) -> PrizeCategory:
    """A prize-giving that began with no categories goes on with its places as the first."""
    called = [prize.call for prize in services.in_order(record_of(tournament)) if prize.called]
    row = PrizeCategory.objects.create(kind=Kind.PLACES.value, places=tournament.prizes)
    for call in called:
        services.note_call(call._replace(category=row.pk))
    tournament.revealed_from = None
    tournament.save()
    return row


def edit(row: PrizeCategory, values: Mapping[str, Any], *, by: Actor) -> None:
    with _change(row, by) as change:
        _save(row, values)
        text = gettext_noop("Changed the prize category “%(name)s”.")
        change.say("prizes", text, name=_name(row))


def _save(row: PrizeCategory, values: Mapping[str, Any]) -> None:
    for name, value in values.items():
        setattr(row, name, " ".join(value.split()) if isinstance(value, str) else value)
    services.check_places(row.places, "places")
    validate(row)
    row.subject = _subject(row.kind, row.subject)
    if row.kind == Kind.NAMED:
        row.places = 1
        if not row.title:
            raise Refused("no-title", _("Say what this prize is for."), "title")
    else:
        alike = row.tournament.prizecategory_set.filter(kind=row.kind).exclude(pk=row.pk)
        if any(other.subject.casefold() == row.subject.casefold() for other in alike):
            raise Refused("category-taken", _("This category is on the list already."))
    row.save()


def _subject(kind: str, subject: str) -> str:
    if not subject:
        return ""
    if kind in PERIODS:
        if subject.isdecimal() and 1 <= int(subject) <= MOST_SESSIONS:
            return str(int(subject))
        message = _("Give the number of a session or a day, or nothing for each of them.")
    elif kind == Kind.COUNTRY:
        if subject.upper() in countries.countries:
            return subject.upper()
        message = _("Give a country’s two-letter ISO code.")
    elif kind == Kind.TAG and tags.split(subject) != (subject,):
        message = _("Give one tag, with no comma in it.")
    elif kind in GROUPS:
        return subject
    else:
        message = _("This kind of category is not for one session, day, country, club or tag.")
    raise Refused("bad-subject", message, "subject")


def remove(row: PrizeCategory, *, by: Actor) -> None:
    with _change(row, by) as change:
        text = gettext_noop("Removed the prize category “%(name)s”.")
        change.say("prizes", text, name=_name(row))
        row.delete()
        if change.tournament.prizes and not change.tournament.prizecategory_set.exists():
            services.end(change.tournament, show_all=False, by=by)


def move(row: PrizeCategory, position: int, *, by: Actor) -> None:
    """`position` counts from 1."""
    with _change(row, by) as change:
        order = list(change.tournament.prizecategory_set.exclude(pk=row.pk))
        order.insert(max(position, 1) - 1, row)
        for number, category in enumerate(order, 1):
            category.position = number
            category.save(update_fields=["position"])
        change.say("prizes", gettext_noop("Moved the prize category “%(name)s”."), name=_name(row))


def rule_on(row: PrizeCategory, who: Player | Team, wins: bool | None, *, by: Actor) -> None:
    """Name a winner, strike one so that the next moves up, or with None take either back."""
    with _change(row, by) as change:
        if isinstance(who, Team) != (row.kind == Kind.TEAMS):
            message = _("A prize for teams takes a team, and any other a player.")
            raise Refused("wrong-winner", message)
        if wins and row.kind != Kind.NAMED:
            message = _("The results decide this category. Add one that is named by you instead.")
            raise Refused("derived", message)
        if not type(who).objects.filter(pk=who.pk).exists():
            raise Gone("gone", _("Someone has just removed this. Load the page again."))
        whom = {"team" if isinstance(who, Team) else "player": who}
        if wins is None or (row.kind == Kind.NAMED and not wins):
            row.decisions.filter(**whom).delete()
        elif not row.decisions.filter(**whom).exists():
            PrizeDecision.objects.create(category=row, wins=wins, **whom)
        text = {
            True: gettext_noop("Named %(who)s for the prize “%(name)s”."),
            False: gettext_noop("Struck %(who)s from the prize “%(name)s”."),
            None: gettext_noop("Took back the decision on %(who)s for the prize “%(name)s”."),
        }[wins]
        change.say("prizes", text, who=who.name, name=_name(row))


def change_settings(
    tournament: Tournament, *, by: Actor, ties: str | None = None, one_prize: bool | None = None
) -> None:
    with _change(tournament, by) as change:
        if ties is not None:
            if ties not in list(Ties):
                message = _("Choose from: %(known)s.") % {"known": ", ".join(Ties)}
                raise Refused("bad-ties", message, "ties")
            tournament.prize_ties = ties
        if one_prize is not None:
            tournament.one_prize = one_prize
        tournament.save()
        change.say("prizes", gettext_noop("Changed the settings of the prizes."))


def publish(tournament: Tournament, published: bool, *, by: Actor) -> None:
    """Show the winners of today's categories with no prize-giving, or take them down."""
    with _change(tournament, by) as change:
        if published and tournament.hidden_from is not None:
            message = _(
                "Results are hidden, and the winners would give them away. Reveal them first."
            )
            raise Refused("hidden", message)
        tournament.prizecategory_set.update(published=published)
        if published:
            change.say("prizes", gettext_noop("Published the prize winners."))
        else:
            change.say("prizes", gettext_noop("Took the prize winners off the public pages."))
