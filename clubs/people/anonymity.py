"""Taking a person's name off the site while their results stay."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db import models, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from clubs.models import Person, RankedResult
from clubs.people.queries import Merges, main_of, players_of
from clubs.people.rights import Editor
from registration.models import Registration
from tournament import history
from tournament.errors import Forbidden
from tournament.history.rows import tracked_models
from tournament.models import Player, Staff, Tournament
from tournament.names import joined
from tournament.rights import Actor, Right

PERSONAL = ("first_name", "last_name", "ema_id")
# Fields of a tournament's rows in which people type names, beside those that end in "_by".
FREE_TEXT = ("name", "title", "text", "note", "grounds")


def make_anonymous(person: Person, *, by: Editor) -> None:
    """With all who are merged with them. It cannot be undone."""
    with transaction.atomic():
        group = Merges().group(person.pk)
        people = list(Person.objects.select_for_update().filter(pk__in=group))
        main = main_of(next(one for one in people if one.pk == person.pk))
        by.check(people)
        players = _every_player(main, group)
        if not all(by.organises(tournament.pk) for tournament in players):
            message = _(
                "This person also plays where you are not an organiser. Ask the site’s "
                "administrator, who can take the name off everywhere."
            )
            raise Forbidden("plays-elsewhere", message)
        label = main.name if main.anonymous else stand_in_name(main)
        for tournament in sorted(players, key=lambda tournament: tournament.pk):
            rename(tournament, players[tournament], label, [p.name for p in people], by=by.actor)
        forget(people, label)
    person.refresh_from_db()


def stand_in_name(person: Person) -> str:
    return _("Anonymous %(code)s") % {"code": person.public_id[:6].upper()}


def forget(people: Iterable[Person], label: str) -> None:
    rows = Person.objects.filter(pk__in=[person.pk for person in people])
    rows.exclude(ema_ids="").update(had_number=True)
    rows.update(anonymous=True, name=label, first_name="", last_name="", ema_ids="")


def _every_player(main: Person, group: list[int]) -> dict[Tournament, list[Player]]:
    """Those who point to the person, and those whom a ranking list has taken for them."""
    results = RankedResult.objects.filter(person__in=group, player__isnull=False)
    ids = [
        result.event.tournament.id_of(result.player or 0)
        for result in results.select_related("event__tournament")
        if result.event.tournament
    ]
    unlinked = Player.objects.filter(pk__in=ids, person_key="").select_related("tournament")
    found = defaultdict(list)
    for player in [*players_of(main), *unlinked]:
        found[player.tournament].append(player)
    return found


def rename(
    tournament: Tournament,
    players: Sequence[Player],
    label: str,
    other_names: Sequence[str] = (),
    *,
    by: Actor,
) -> None:
    with history.change(tournament, by=by, needs=Right.MANAGE, even_if_final=True) as change:
        names = set(other_names)
        for player in Player.objects.filter(pk__in=[player.pk for player in players]):
            names |= {player.name}
            if player.first_name and player.last_name:
                names.add(joined(player.first_name, player.last_name))
            for member in Staff.objects.filter(player=player):
                names.add(member.name)
            Registration.objects.filter(player=player).update(name=label, ema_id="")
            player.name, player.anonymous = label, True
            for field in PERSONAL:
                setattr(player, field, "")
            player.save()
        # What is said of a namesake who stays may be about them.
        namesakes = tournament.player_set.filter(name__in=names).values_list("name", flat=True)
        _replace_in_texts(tournament, names - {*namesakes, label}, label)
        tournament.jobs.exclude(file_name="").delete()  # printouts, which are made again
        change.say("anonymous", gettext_noop("Made a player anonymous."))


def _replace_in_texts(tournament: Tournament, names: set[str], label: str) -> None:
    if not names:
        return
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    # Chinese has no spaces, so only a Latin letter beside the name makes it another word.
    pattern = re.compile(rf"(?<![a-zà-ž0-9])(?:{longest_first})(?![a-zà-ž0-9])", re.IGNORECASE)
    for model in tracked_models():
        for field in model._meta.fields if model is not Player else ():
            typed = field.name in FREE_TEXT or field.name.endswith("_by")
            if not (typed and isinstance(field, models.CharField | models.TextField)):
                continue
            rows = model.objects.filter(tournament=tournament)
            for text in set(rows.values_list(field.name, flat=True)):
                if pattern.search(text):
                    new = pattern.sub(lambda _found: label, text)[: field.max_length]
                    rows.filter(**{field.name: text}).update(**{field.name: new})
