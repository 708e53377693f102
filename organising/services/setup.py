"""Making, copying, changing and deleting a tournament."""

from collections.abc import Mapping
from datetime import date, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games import rulebooks
from games.game import SETTINGS
from games.messages import Phrase
from scoring.read_model import record_of
from tournament import history, signals
from tournament.accounts.decorators import name_of
from tournament.accounts.staff import enrol
from tournament.errors import Refused
from tournament.models import Break, PrizeCategory, Session, Table, Tournament, journal
from tournament.rights import Actor, Right, Role
from tournament.services import players, tournaments
from tournament.services.checks import validate

PERSONAL = (
    "name", "first_name", "last_name", "country", "club", "ema_id", "tags",
    "person_key", "merged_key", "anonymous",
)  # fmt: skip
PRIZE_SET_UP = ("position", "kind", "subject", "places", "title")


def found(
    user: User,
    slug: str,
    *,
    like: Tournament | None = None,
    with_players: bool = False,
    **facts: Any,
) -> Tournament:
    """The user becomes its organiser. The caller checks that they manage `like`."""
    by = Actor(name_of(user)[:120], Role.ORGANISER)
    if like:
        facts |= {
            "game": like.game_slug,
            "rulebook": like.rulebook_slug,
            "rulebook_data": like.rulebook_data,
            "sessions": like.session_set.count(),
            "self_scoring": like.self_scoring,
            "second_check": like.second_check,
            "qualifying": like.qualifying,
            "prize_ties": like.prize_ties,
            "one_prize": like.one_prize,
        }
        if facts.get("first_day") and like.first_day and like.last_day:
            length = min(like.last_day - like.first_day, date.max - facts["first_day"])
            facts["last_day"] = facts.get("last_day") or facts["first_day"] + length
    with transaction.atomic():
        tournament = tournaments.create(slug, by=by, **facts)
        _check_days(tournament)
        enrol(tournament, user, by.name, Role.ORGANISER)
        if like:
            _copy(like, tournament, with_players, by)
    return tournament


def _copy(old: Tournament, new: Tournament, with_players: bool, by: Actor) -> None:
    with history.change(new, by=by, needs=Right.MANAGE) as change:
        change.say("copy", gettext_noop("Copied the set-up of %(name)s."), name=old.name)
        sessions, breaks = list(old.session_set.all()), list(old.break_set.all())
        times = [s.planned_at for s in sessions if s.planned_at] + [b.starts_at for b in breaks]
        # Without a new date, last year's times would only mislead.
        shift = None
        if times and new.first_day:
            began = old.first_day or min(times).astimezone(ZoneInfo(old.time_zone)).date()
            shift = new.first_day - began
        for was, session in zip(sessions, new.session_set.all(), strict=False):
            for name in ("method", "finalists", "carry", "minutes", "wind_rounds", *SETTINGS):
                setattr(session, name, getattr(was, name))
            if was.planned_at and shift is not None:
                session.planned_at = _moved(was.planned_at, old.time_zone, new.time_zone, shift)
            session.save()
        for pause in breaks:
            if shift is not None:
                starts_at = _moved(pause.starts_at, old.time_zone, new.time_zone, shift)
                Break.objects.create(title=pause.title, minutes=pause.minutes, starts_at=starts_at)
        for category in old.prizecategory_set.values(*PRIZE_SET_UP):
            PrizeCategory.objects.create(**category)
        signals.copying_set_up.send(Tournament, old=old, new=new)
        if with_players:
            people = [
                {name: getattr(player, name) for name in PERSONAL}
                | {"team": player.team.name if player.team else ""}
                | {"status": player.status if player.status == "substitute" else ""}
                for player in old.player_set.select_related("team")
            ]
            players.add_players(new, people, by=by)


def _moved(moment: datetime, old: str, new: str, days: timedelta = timedelta()) -> datetime:
    """The same time on the wall, in another zone or on another day."""
    return moment.astimezone(ZoneInfo(old)).replace(tzinfo=ZoneInfo(new)) + days


def _check_days(tournament: Tournament) -> None:
    first, last = tournament.first_day, tournament.last_day
    if last and (first is None or last < first):
        raise Refused("bad-days", _("Give a first day that is not after the last."), "first_day")


def change_settings(tournament: Tournament, values: Mapping[str, Any], *, by: Actor) -> None:
    """None of these moves a figure, so they may change while the tournament is final."""
    with history.change(tournament, by=by, needs=Right.MANAGE, even_if_final=True) as change:
        zone = tournament.time_zone
        for name, value in values.items():
            setattr(tournament, name, value)
        validate(tournament)
        _check_days(tournament)
        tournament.save()
        if tournament.time_zone != zone:
            # Whoever mends the zone still means lunch at one.
            for session in Session.objects.filter(tournament=tournament):
                if session.planned_at:
                    session.planned_at = _moved(session.planned_at, zone, tournament.time_zone)
                    session.save()
            for pause in tournament.break_set.all():
                pause.starts_at = _moved(pause.starts_at, zone, tournament.time_zone)
                pause.save()
        change.say("settings", gettext_noop("Changed the tournament’s settings."))


def take_rulebook(tournament: Tournament, slug: str, *, by: Actor) -> None:
    with history.change(tournament, by=by, needs=Right.MANAGE) as change:
        if not (book := tournament.game.rulebooks.get(slug)):
            raise Refused("unknown-rulebook", _("Choose one of this game’s rulebooks."))
        said = Phrase(gettext_noop("Took the rulebook %(name)s."), {"name": Phrase(book.name)})
        _set_rules(change, slug, book.rules, said)


def change_rules(tournament: Tournament, values: Mapping[str, Any], *, by: Actor) -> None:
    with history.change(tournament, by=by, needs=Right.MANAGE) as change:
        rules = rulebooks.changed(tournament.rules, values)
        said = Phrase(gettext_noop("Changed the rulebook."))
        _set_rules(change, tournament.rulebook_slug, rules, said)


def _set_rules(change: history.Change, slug: str, rules: Any, said: Phrase) -> None:
    """A table whose figures move was confirmed with others, so it must be confirmed again."""
    tournament = change.tournament
    was = {t.id: t.outcome for s in record_of(tournament).sessions for t in s.tables if t.confirmed}
    tournament.rulebook_slug, tournament.rulebook_data = slug, rulebooks.to_data(rules)
    tournament.save()
    moved = [
        table.id
        for session in (record_of(tournament).sessions if was else ())
        for table in session.tables
        if table.id in was
        and not (table.finished and table.outcome.figures == was[table.id].figures)
    ]
    for batch in journal.batches(moved):
        Table.objects.filter(pk__in=batch).update(confirmed=False, confirmed_by="")
    if moved:
        text = gettext_noop("%(said)s Confirmed tables that this changes and reopens: %(count)s.")
        said = Phrase(text, {"said": said, "count": len(moved)})
    change.say("rulebook", said.text, **said.values)


def hide_from(tournament: Tournament, session: int | None, *, by: Actor) -> None:
    """None reveals everything."""
    with history.change(tournament, by=by, needs=Right.MANAGE, even_if_final=True) as change:
        if session is None:
            change.say("reveal", gettext_noop("Revealed all results."))
        elif tournament.session_set.filter(number=session).exists():
            text = gettext_noop("Hid the results from session %(session)s on.")
            change.say("hide", text, session=session)
        else:
            message = _("There is no session %(session)s.") % {"session": session}
            raise Refused("unknown-session", message)
        tournament.hidden_from = session
        tournament.save()
