"""Permission classes. They raise, so that each refusal has its own status and code."""

from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotAuthenticated
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from tournament.errors import Forbidden


class HasRight(BasePermission):
    def has_permission(self, request: Request, view: Any) -> bool:
        needs = view.right_for(request.method)
        if request.auth is None and needs:
            message = _("Send the header “Authorization: Token …”. `windround token` makes one.")
            raise NotAuthenticated(message, "no-token")
        if "slug" in view.kwargs:
            if view.actor is None and view.tournament.private:
                raise Http404
            if needs and not view.by.may(needs):
                raise Forbidden("forbidden", _("Your role does not allow this."))
        return True
