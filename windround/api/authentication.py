"""Authentication by a tournament's token or an account's token."""

from typing import Any

from django.contrib.auth.models import AnonymousUser, User
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import exceptions
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from scoring.models import AccountToken
from scoring.services.tokens import account_of, holder_of
from tournament.models import Staff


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
