"""What every view of the API shares: who is asking, the shape of errors, and keyed writes."""

from collections.abc import Callable
from typing import Any, ClassVar

from django.contrib.auth.models import AnonymousUser, User
from django.db import transaction
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.utils import OpenApiParameter
from rest_framework import exceptions
from rest_framework.authentication import BaseAuthentication
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.json_requests import errors, idempotency
from scoring.json_requests.idempotency import Answer
from scoring.models import AccountToken
from scoring.services.tokens import account_of, holder_of
from tournament.access import actor_for
from tournament.errors import Forbidden, Refused
from tournament.models import Staff, Tournament
from tournament.rights import Actor, Right

IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    description="Your own name for this request. A repeat gets the first answer again.",
)


class TokenAuthentication(BaseAuthentication):
    def authenticate(
        self, request: Request
    ) -> tuple[AnonymousUser | User, Staff | AccountToken] | None:
        scheme, _space, token = request.headers.get("Authorization", "").strip().partition(" ")
        if scheme.lower() not in ("token", "bearer"):
            return None
        if staff := holder_of(token.strip()):
            return AnonymousUser(), staff
        if account := account_of(token.strip()):
            return account.user, account
        raise exceptions.AuthenticationFailed(_("This token is unknown or revoked."), "bad-token")

    def authenticate_header(self, request: Request) -> str:
        return "Token"


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = TokenAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        about = "`Token …`, from `windround token`."
        return {"type": "apiKey", "in": "header", "name": "Authorization", "description": about}


class ApiView(APIView):
    """On a route with a `slug`, handlers find `self.tournament` and `self.actor`."""

    authentication_classes = (TokenAuthentication,)
    permission_classes = ()
    metadata_class = None
    # What a token must be allowed. With `public`, reading takes no token.
    needs: ClassVar[Right] = Right.ENTER
    public: ClassVar[bool] = False

    tournament: Tournament
    actor: Actor | None

    @classmethod
    def as_view(cls, **options: Any) -> Any:
        view: Any = super().as_view(**options)
        view.needs, view.public = cls.needs, cls.public
        return view

    @classmethod
    def right_for(cls, method: str) -> Right | None:
        """None where no token is needed."""
        return None if cls.public and method in SAFE_METHODS else cls.needs

    def initial(self, request: Request, *args: Any, **parts: Any) -> None:
        super().initial(request, *args, **parts)
        token: Any = request.auth
        needs = self.right_for(request.method or "")
        if token is None and needs:
            message = _("Send the header “Authorization: Token …”. `windround token` makes one.")
            raise exceptions.NotAuthenticated(message, "no-token")
        if "slug" not in parts:
            return
        self.tournament = get_object_or_404(Tournament, slug=parts["slug"])
        if isinstance(token, Staff):
            self.actor = token.actor if token.tournament_id == self.tournament.pk else None
        else:
            self.actor = actor_for(request, self.tournament)
        if self.actor is None and self.tournament.private:
            raise Http404
        if needs and not self.by.may(needs):
            raise Forbidden("forbidden", _("Your role does not allow this."))

    @property
    def writer(self) -> str:
        """Whose keys and whose allowance of writes these are."""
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
