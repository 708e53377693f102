"""Guards for pages outside any tournament. `tournament.access` guards those inside one."""

from collections.abc import Callable
from enum import StrEnum
from functools import wraps
from typing import Any

from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.views.decorators.cache import never_cache

from tournament.access import View


class AccountLevel(StrEnum):
    SIGNED_IN = "signed-in"
    HOST = "host"  # may make tournaments
    ADMINISTRATOR = "administrator"


def has_standing(user: User, needs: AccountLevel) -> bool:
    if needs == AccountLevel.HOST:
        return user.is_staff or user.is_superuser
    return needs == AccountLevel.SIGNED_IN or user.is_superuser


def account_page(needs: AccountLevel = AccountLevel.SIGNED_IN) -> Callable[[View], View]:
    """Call `view(request, user, …)` if the user may."""

    def guard(view: View) -> View:
        @never_cache
        @wraps(view)
        def guarded(request: HttpRequest, **parts: Any) -> HttpResponseBase:
            if not isinstance(request.user, User):
                return redirect_to_login(request.get_full_path())
            if not has_standing(request.user, needs):
                raise PermissionDenied
            return view(request, request.user, **parts)

        guarded.standing = needs  # type: ignore[attr-defined]
        return guarded

    return guard


def open_door(view: View) -> View:
    """A page for people who are not signed in yet."""
    guarded = never_cache(view)
    guarded.public = True  # type: ignore[attr-defined]
    return guarded


def name_of(user: User) -> str:
    return user.get_full_name() or user.get_username()
