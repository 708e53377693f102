"""What mirrors and web spaces add to the menu and the pages of the packages below."""

from importlib import import_module
from typing import Any

from django.template import Context
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from mirroring.models import Mirror, MirrorCode, WebSpace
from publishing.pages import navigation, slots


def register() -> None:
    slots.PARTS["overview"].append(lambda context: _views().overview_notice(context))
    slots.PARTS["copy"].append(lambda context: _views().public_notice(context))
    slots.PARTS["delete"].append(lambda context: _views().deletion_notice(context))
    slots.add_to_dashboard(_dashboard_link, in_use=MirrorCode.objects.exists)
    links = Mirror.objects.all(), MirrorCode.objects.all()
    for page in (
        navigation.Page("mirror", _("Mirror"), "screen", used_with=links),
        navigation.Page("webspace", _("Web space"), "eye", used_with=(WebSpace.objects.all(),)),
    ):
        navigation.add_page(page, before="history")


def _views() -> Any:
    """Imported only when a page needs it, since it would double every command's start."""
    return import_module("mirroring.views")


def _dashboard_link(context: Context) -> str:
    administrator = context["request"].user.is_superuser
    return render_to_string("mirroring/dashboard.html") if administrator else ""
