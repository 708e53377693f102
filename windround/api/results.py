"""One hand or deal, at its address."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.response import Response

from games.messages import Breach
from scoring.json_requests.bodies import json_object
from scoring.json_requests.errors import Failure, problem
from scoring.json_requests.idempotency import Answer
from scoring.models import Hand
from scoring.models.results import version
from scoring.player_numbers import (
    Numbers,
    find_table,
    no_table,
    numbers_at,
    numbers_in,
    with_players,
    with_seats,
)
from scoring.read_model import Record, record_of
from scoring.services.hands import Conflict, hand_at, insert_hand, remove_hand, save_hand
from tournament.errors import Gone, Refused
from tournament.models import Table, Tournament
from tournament.rights import Right
from windround.api.base import ApiView

NO_VERSION = "-"


def etag(hand_version: str, shown: Mapping[str, Any]) -> str:
    """Opaque, since a revision would tell the public how much has been entered unseen."""
    digest = salted_hmac(
        "hand", json.dumps([hand_version, shown], sort_keys=True), algorithm="sha256"
    )
    return f'"{digest.hexdigest()[:24]}"'


def check_kind(tournament: Tournament, asked: str) -> None:
    if (kind := tournament.game.result_kind) != asked:
        message = _("This tournament’s results are under “%(kind)s”.") % {"kind": kind}
        raise Gone("other-game", message)


class ResultView(ApiView):
    kind = ""  # the `result_kind` that this route is for

    def initial(self, request: Request, *args: Any, **parts: Any) -> None:
        super().initial(request, *args, **parts)
        check_kind(self.tournament, self.kind)

    def readable(self) -> Record:
        return record_of(self.tournament)

    def get(self, request: Request, slug: str, session: int, table: int, number: int) -> Response:
        record = self.readable()
        found = record.table(session, table)
        if found is None:
            raise no_table(session, table)
        if not 1 <= number <= len(found.hands):
            raise Gone("no-hand", _("Nothing is entered under that number."))
        hand = found.hands[number - 1]
        shown = with_players(record.game, hand.content, numbers_in(record, found, number))
        tag = etag(version(record.tournament.mark, hand.revision), shown)
        if tag in tags_in(request.headers.get("If-None-Match", "")):
            return Response(status=304, headers={"ETag": tag})
        return Response(shown, headers={"ETag": tag})

    def put(self, request: Request, slug: str, session: int, table: int, number: int) -> Response:
        body = json_object(request._request)

        def save(at: Table, numbers: Numbers, seen: str | None) -> Answer:
            content = with_seats(self.tournament.game, body, numbers)
            self._check_understood(content)
            saved = save_hand(at, number, content, by=self.by, seen=seen)
            return Answer(201 if saved.created else 200, *self._shown(saved.hand, numbers))

        return self.write(lambda: self._at(session, table, number, save), body)

    def delete(
        self, request: Request, slug: str, session: int, table: int, number: int
    ) -> Response:
        if "If-Match" not in request.headers:
            message = _("Send If-Match with the ETag of what you mean to remove.")
            raise Failure(428, "if-match-needed", message)

        def remove(at: Table, numbers: Numbers, seen: str | None) -> Answer:
            remove_hand(at, number, by=self.by, seen=seen or NO_VERSION)
            return Answer(204)

        return self.write(lambda: self._at(session, table, number, remove))

    def _at(
        self,
        session: int,
        table: int,
        number: int,
        act: Callable[[Table, Numbers, str | None], Answer],
    ) -> Answer:
        at = find_table(self.tournament, session, table)
        numbers = numbers_at(at, number)
        try:
            return act(at, numbers, self._seen(at, number, numbers))
        except Conflict as conflict:
            current, tag = self._shown(conflict.hand, numbers) if conflict.hand else (None, "")
            return Answer(conflict.status, problem(conflict) | {"current": current}, tag)

    def _seen(self, table: Table, number: int, numbers: Numbers) -> str | None:
        """The version that If-Match names."""
        if "If-Match" not in self.request.headers:
            return None
        hand, tags = hand_at(table, number), tags_in(self.request.headers["If-Match"])
        if hand and tags & {'"*"', self._shown(hand, numbers)[1]}:
            return hand.version
        return NO_VERSION

    def _shown(self, hand: Hand, numbers: Numbers) -> tuple[dict[str, Any], str]:
        shown = with_players(self.tournament.game, hand.content, numbers)
        return shown, etag(hand.version, shown)

    def _check_understood(self, given: Mapping[str, Any]) -> None:
        """Passing over a misspelt "discarder" would make a self-drawn win of it."""
        game = self.tournament.game
        known = {"fields": ", ".join(game.result_fields)}
        if not given.keys() & set(game.result_fields):
            raise Refused("invalid", _("The body holds none of: %(fields)s.") % known)
        try:
            stored = game.check_result(given, self.tournament.rules)
        except Breach as breach:
            raise Refused.of(breach) from breach
        understood = {*game.result_fields, *stored, "session", "table", game.result_column}
        for name, value in given.items():
            if value and name not in understood:
                message = _("“%(field)s” is not known. Choose from: %(fields)s.")
                raise Refused("unknown-field", message % (known | {"field": name}), name)
            if stored.get(name) is True and value != 1:
                message = _("Give “%(field)s” as true or false.") % {"field": name}
                raise Refused("invalid", message, name)


class InsertView(ResultView):
    """Puts in a result that was left out, before the one at this address."""

    needs = Right.RULE
    http_method_names = ("post",)

    def post(self, request: Request, slug: str, session: int, table: int, number: int) -> Response:
        body = json_object(request._request)
        if "If-Match" not in request.headers:
            message = _("Send If-Match with the ETag of what now has this number.")
            raise Failure(428, "if-match-needed", message)

        def insert(at: Table, numbers: Numbers, seen: str | None) -> Answer:
            content = with_seats(self.tournament.game, body, numbers)
            self._check_understood(content)
            hand = insert_hand(at, number, content, by=self.by, seen=seen or NO_VERSION)
            return Answer(201, *self._shown(hand_at(at, number) or hand, numbers))

        return self.write(lambda: self._at(session, table, number, insert), body)


def tags_in(header: str) -> set[str]:
    """Proxies that compress make tags weak, and shells eat their quotes."""
    bare = (tag.strip().removeprefix("W/").strip('"') for tag in header.split(","))
    return {f'"{tag}"' for tag in bare}
