"""A list's changes, each with the whole list as it was before, so that its owner can go back."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models import Person, RankedEvent, RankedResult, Ranking, RankingChange
from clubs.people import services as people
from clubs.people.rights import Editor
from clubs.rankings import backups
from tournament.errors import Forbidden, Gone, Refused
from tournament.models import Tournament

Kind = RankingChange.Kind
# Beside the newest changes, the first change of each of the latest days is kept.
NEWEST_KEPT, DAYS_KEPT = 20, 30
SETTINGS = ("name", "game_slug", "method", "best", "first_month", "members_only", "private")
PERSON = (
    "key", "name", "first_name", "last_name", "country", "ema_ids", "anonymous", "had_number",
    "copied",
)  # fmt: skip
RESULT = ("event_id", "place", "name_digest", "number_digest", "player")
# What an import may add to a person whom the list has already.
LEARNT = ("country", "ema_ids")

State = dict[str, Any]


@dataclass
class Draft:
    kind: Kind
    subject: object = ""


@contextmanager
def changing(
    ranking: Ranking, by: Editor, draft: Draft, *rows: RankedEvent | RankedResult
) -> Iterator[None]:
    """Locks the list, reloads it and the rows, checks the right, and records the change."""
    with transaction.atomic():
        try:
            ranking.refresh_from_db(from_queryset=Ranking.objects.select_for_update())
            for row in rows:
                row.refresh_from_db()
        except ObjectDoesNotExist:
            raise _gone() from None
        check_owner(ranking, by)
        pk, before = ranking.pk, _state(ranking)
        yield
        if transaction.get_rollback():
            return
        if ranking.pk:
            ranking.renew_version()
            if (after := _state(ranking)) == before:
                return
            before["learnt"] = _learnt(before, after)
            transaction.on_commit(lambda: backups.write(ranking), robust=True)
        RankingChange.objects.create(
            ranking_id=pk,
            slug=ranking.slug,
            owner_id=ranking.owner_id,
            by=by.name,
            kind=draft.kind,
            subject=str(draft.subject).replace("\0", "")[:120],
            before=zlib.compress(json.dumps(before, default=str).encode(), 1),
        )
        _thin_out(pk)


def _gone() -> Gone:
    return Gone("gone", _("Someone has just removed this. Load the page again."))


def check_owner(ranking: Ranking, by: Editor) -> None:
    if not by.owns(ranking):
        raise Forbidden("forbidden", _("This list is another organiser’s."))


def _state(ranking: Ranking) -> State:
    results = RankedResult.objects.filter(event__ranking=ranking)
    named = Person.objects.filter(pk__in=results.values("person")).values("pk", *PERSON)
    return {
        "settings": {name: getattr(ranking, name) for name in SETTINGS},
        "events": list(ranking.events.order_by("pk").values()),
        "results": list(results.order_by("event", "person").values_list("person", *RESULT)),
        "people": {person.pop("pk"): person for person in map(dict, named)},
    }


def _learnt(before: State, after: State) -> list[tuple[str, str, str, str]]:
    return [
        (was["key"], field, was[field], now[field])
        for pk, was in before["people"].items()
        if (now := after["people"].get(pk))
        for field in LEARNT
        if was[field] != now[field]
    ]


def _thin_out(ranking_id: int) -> None:
    own = RankingChange.objects.filter(ranking_id=ranking_id)
    newest_first = list(own.values_list("pk", "at"))
    first_of_day = {timezone.localdate(at): pk for pk, at in newest_first}
    kept = [pk for pk, _at in newest_first[:NEWEST_KEPT]] + [*first_of_day.values()][:DAYS_KEPT]
    own.exclude(pk__in=kept).delete()


def of(ranking: Ranking, *, by: Editor) -> list[RankingChange]:
    """The newest first."""
    check_owner(ranking, by)
    return list(RankingChange.objects.filter(ranking_id=ranking.pk).defer("before"))


def deletions(editor: Editor) -> list[RankingChange]:
    """Of the lists that they can bring back."""
    found = RankingChange.objects.filter(kind=Kind.DELETE).defer("before")
    found = found.exclude(ranking_id__in=Ranking.objects.values("pk"))
    own = found if editor.administrator else found.filter(owner=editor.user_id or 0)
    newest: dict[int, RankingChange] = {}
    for change in own:
        newest.setdefault(change.ranking_id, change)
    return list(newest.values())


def go_back(change: RankingChange, *, by: Editor, newest: int | None = None) -> Ranking:
    """Make the list what it was before this change. That is a change too, and can be undone.

    `newest` is the last change that the person has seen, so that none is dropped unseen.
    """
    with transaction.atomic():
        own = RankingChange.objects.filter(ranking_id=change.ranking_id)
        if (ranking := Ranking.objects.filter(pk=change.ranking_id).first()) is None:
            return _bring_back(change, by)
        with changing(ranking, by, Draft(Kind.BACK)):
            later = list(own.filter(pk__gte=change.pk))
            if not later or later[-1] != change:
                raise _gone()
            if newest not in (None, later[0].pk):
                message = _("The list has been changed meanwhile. Look at its changes again.")
                raise Refused("changed", message)
            for one in later:
                _unlearn(_before(one))
            _restore(ranking, _before(change))
    return ranking


def _bring_back(change: RankingChange, by: Editor) -> Ranking:
    ranking = Ranking(pk=change.ranking_id, slug=change.slug, owner_id=change.owner_id)
    check_owner(ranking, by)
    if Ranking.objects.filter(slug=ranking.slug).exists():
        ranking.slug = f"{ranking.slug[:40]}-{ranking.pk}"
    ranking.save()
    _restore(ranking, _before(change))
    return ranking


def _before(change: RankingChange) -> State:
    state: State = json.loads(zlib.decompress(change.before))
    return state


def _unlearn(state: State) -> None:
    for key, field, was, now in state.get("learnt", ()):
        Person.objects.filter(key=key, anonymous=False, **{field: now}).update(**{field: was})


def _restore(ranking: Ranking, state: State) -> None:
    """People who are still there stay as they are, so no merge or anonymity is taken back."""
    for name, value in state["settings"].items():
        setattr(ranking, name, value)
    ranking.save()
    # Events that are as they were are left alone, since referees wait while a long list is written.
    wanted, present = _by_event(state), _by_event(_state(ranking))
    same = {pk for pk in wanted if wanted[pk] == present.get(pk)}
    other = ranking.events.exclude(pk__in=same)
    leaving = people_in(other)
    other.delete()
    tournaments = set(Tournament.objects.values_list("pk", flat=True))
    events = [RankedEvent(**facts) for facts in state["events"] if facts["id"] not in same]
    for event in events:
        if event.from_site:
            event.stamp = RankedEvent.STALE
            if event.tournament_id not in tournaments:
                event.tournament_id = None
    RankedEvent.objects.bulk_create(events, batch_size=200)
    ids = dict(Person.objects.values_list("key", "pk"))
    gone = [details for details in state["people"].values() if details["key"] not in ids]
    made = people.make_people([details | {"owner_id": ranking.owner_id} for details in gone])
    ids |= {person.key: person.pk for person in made}
    results = [
        RankedResult(person_id=ids[key], **dict(zip(RESULT, values, strict=True)))
        for event in events
        for key, *values in wanted[event.pk][1]
    ]
    RankedResult.objects.bulk_create(results, batch_size=2000)
    people.drop_unused(leaving)


def _by_event(state: State) -> dict[int, tuple[str, list[list[Any]]]]:
    """Each event's facts and results, alike whether or not the state has been through JSON."""
    keys = {int(pk): details["key"] for pk, details in state["people"].items()}
    found: dict[int, tuple[str, list[list[Any]]]] = {
        facts["id"]: (json.dumps(facts, default=str), []) for facts in state["events"]
    }
    for person, event, *values in state["results"]:
        found[event][1].append([keys[person], event, *values])
    return found


def people_in(events: Any) -> list[int]:
    results = RankedResult.objects.filter(event__in=events)
    return list(results.values_list("person", flat=True).distinct())
