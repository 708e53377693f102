"""The base of every API view: the tournament and actor, error handling, and idempotent writes."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from django.db import transaction
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.cache import add_never_cache_headers
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.json_requests import errors, idempotency
from scoring.json_requests.idempotency import Answer
from tournament.access import actor_for
from tournament.club_frame import serves
from tournament.errors import Forbidden, Refused
from tournament.models import Staff, Tournament
from tournament.rights import Actor, Right
from windround.api.authentication import TokenAuthentication
from windround.api.permissions import HasRight


class ApiView(APIView):
    authentication_classes = (TokenAuthentication,)
    permission_classes: Sequence[Any] = (HasRight,)
    metadata_class = None
    # The right that a token must have. With `public`, reading takes no token.
    needs: ClassVar[Right] = Right.ENTER
    public: ClassVar[bool] = False

    @classmethod
    def as_view(cls, **options: Any) -> Any:
        view: Any = super().as_view(**options)
        view.needs, view.public = cls.needs, cls.public
        return view

    @classmethod
    def right_for(cls, method: str) -> Right | None:
        """None where no token is needed."""
        return None if cls.public and method in SAFE_METHODS else cls.needs

    def setup(self, request: HttpRequest, *args: Any, **parts: Any) -> None:
        super().setup(request, *args, **parts)
        self.http_request = request  # Django's own, which DRF is about to wrap

    @cached_property
    def tournament(self) -> Tournament:
        found = get_object_or_404(Tournament, slug=self.kwargs["slug"])
        if not serves(self.request.path, is_club=found.is_club):
            raise Http404
        return found

    @cached_property
    def actor(self) -> Actor | None:
        """None for anyone who is not on this tournament's staff."""
        return self.actor_in(self.tournament)

    def actor_in(self, tournament: Tournament) -> Actor | None:
        if isinstance(token := self.request.auth, Staff):
            return token.actor if token.tournament_id == tournament.pk else None
        return actor_for(self.request, tournament)

    @property
    def writer(self) -> str:
        """Scopes the idempotency keys and the rate limit."""
        token: Any = self.request.auth
        return f"{'staff' if isinstance(token, Staff) else 'account'}-{token.pk}"

    @property
    def by(self) -> Actor:
        if self.actor is None:
            raise Forbidden("forbidden", _("This token is for another tournament."))
        return self.actor

    def write(self, act: Callable[[], Answer], body: object = None) -> Response:
        """Run `act` under the tournament's lock, the rate limit and the Idempotency-Key."""

        def attempt() -> Answer:
            try:
                with transaction.atomic():
                    return act()
            except Refused as refusal:
                return Answer(refusal.status, errors.problem(refusal))

        answer = idempotency.once(
            self.tournament,
            attempt,
            writer=self.writer,
            key=self.request.headers.get("Idempotency-Key"),
            request=[self.request.method, self.request.path, body],
        )
        response = Response(answer.body, answer.status)
        if answer.etag:
            response["ETag"] = answer.etag
        if answer.repeated:
            response["Idempotent-Replayed"] = "true"
        return response

    def get_exception_handler(self) -> Any:
        return errors.handle

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)

    def finalize_response(self, request: Request, response: Any, *args: Any, **parts: Any) -> Any:
        if isinstance(response, Response) and not response.has_header("Cache-Control"):
            add_never_cache_headers(response)
        return super().finalize_response(request, response, *args, **parts)
