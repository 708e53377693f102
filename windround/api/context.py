"""The argument of a view function: the caller, the validated data, and lookups by URL."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from publishing.public import public_view
from scoring.player_numbers import find_table, no_table
from scoring.read_model import PlayerRecord, Record, SessionRecord, TableRecord, record_of
from tournament import history
from tournament.accounts.decorators import AccountLevel, has_standing
from tournament.errors import Forbidden, Gone, Refused
from tournament.models import Player, Session, Staff, Table, Tournament, Tracked
from tournament.rights import Actor, Right
from windround.api.base import ApiView

Row = TypeVar("Row", bound=Tracked)
Match = TypeVar("Match")


class Call:
    def __init__(self, view: ApiView, parts: dict[str, Any], given: dict[str, Any]) -> None:
        self.view, self.request = view, view.request
        self.parts = parts  # the URL's keyword arguments
        self.given = given  # the validated body, or a GET's query
        self.locked = False  # it runs under the tournament's lock
        self.etag = ""  # for the answer

    @property
    def tournament(self) -> Tournament:
        return self.view.tournament

    @property
    def by(self) -> Actor:
        return self.view.by

    def may(self, right: Right) -> bool:
        return self.view.actor is not None and self.view.actor.may(right)

    def user(self, needs: AccountLevel = AccountLevel.SIGNED_IN) -> User:
        user = self.request.user
        if not isinstance(user, User):
            raise Forbidden("forbidden", _("This takes an account’s token, not a tournament’s."))
        if has_standing(user, needs):
            return user
        if needs == AccountLevel.ADMINISTRATOR:
            raise Forbidden("forbidden", _("This takes a token of the site’s administrator."))
        raise Forbidden("forbidden", _("This account may not make tournaments."))

    def check_not_sender(self) -> None:
        """On a copy, the tournament's own tokens are whatever the other site says."""
        if isinstance(token := self.request.auth, Staff) and token.tournament.run_at:
            self.user()

    @cached_property
    def record(self) -> Record:
        """The read model, as this caller may see it. It is cached, so read it after writing."""
        if self.locked:
            # Inside a change, the cache knows that no other writer can come between its queries.
            with history.change(self.tournament, by=self.by, needs=Right.ENTER, even_if_final=True):
                return record_of(self.tournament)
        record = record_of(self.tournament)
        return record if self.view.actor else public_view(record)

    @property
    def public_record(self) -> Record:
        """For what shows hidden results to nobody, not even to staff."""
        return public_view(record_of(self.tournament))

    # Model instances, for services.

    def session(self) -> Session:
        if found := self.tournament.session_set.filter(number=self.parts["session"]).first():
            return found
        raise self._no_session()

    def table(self) -> Table:
        return find_table(self.tournament, self.parts["session"], self.parts["table"])

    def player(self) -> Player:
        if found := self.tournament.player_set.filter(number=self.parts["player"]).first():
            return found
        raise no_player(self.parts["player"])

    def player_in(self, field: str) -> Player:
        """The player whose number the body gives."""
        if found := self.tournament.player_set.filter(number=self.given[field]).first():
            return found
        raise Refused("unknown-player", no_player(self.given[field]).message, field)

    def player_if(self, field: str) -> Player | None:
        return self.player_in(field) if self.given.get(field) else None

    def player_ids(self, field: str, numbers: Sequence[int] | None = None) -> list[int]:
        """Of the players whose numbers the body lists in that field, in their order."""
        numbers = self.given[field] if numbers is None else numbers
        ids = dict(self.tournament.player_set.values_list("number", "pk"))
        if unknown := set(numbers) - ids.keys():
            raise Refused("unknown-player", no_player(min(unknown)).message, field)
        return [ids[number] for number in numbers]

    def row(self, rows: QuerySet[Row]) -> Row:
        return self.one(rows.filter(pk=self.row_id))

    def one(self, matches: Iterable[Match]) -> Match:
        for match in matches:
            return match
        raise self.nothing()

    @property
    def row_id(self) -> int:
        return self.tournament.id_of(self.parts["number"])

    def nothing(self) -> Gone:
        return Gone("not-found", _("There is nothing at this address."))

    # Parts of the read model, for responses.

    def shown_session(self) -> SessionRecord:
        if found := self.record.session(self.parts["session"]):
            return found
        raise self._no_session()

    def shown_player(self, record: Record) -> PlayerRecord:
        if found := record.by_number.get(self.parts["player"]):
            return found
        raise no_player(self.parts["player"])

    def shown_table(self) -> TableRecord:
        if found := self.record.table(self.parts["session"], self.parts["table"]):
            return found
        raise no_table(self.parts["session"], self.parts["table"])

    def _no_session(self) -> Gone:
        return Gone("no-session", _("There is no session %(session)s.") % self.parts)


def no_player(number: int) -> Gone:
    return Gone("no-player", _("No player has the number %(number)s.") % {"number": number})
