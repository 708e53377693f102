"""The logo, and what is due on paper. A printout itself is a job."""

from typing import Any

from rest_framework import serializers

from publishing.printouts import due, pictures, print_log, services
from publishing.printouts.catalogue import DOCUMENTS
from publishing.printouts.orders import logo_of, source_of
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import Moment, whole
from windround.api.routing import TOURNAMENT, Topic
from windround.api.serializers import Paging, StrictSerializer
from windround.api.views.files import File, download

route = Topic("printouts")
LOGO = TOURNAMENT + "logo/"
PRINTOUTS = TOURNAMENT + "printouts/"


class NewLogo(StrictSerializer):
    file = File(
        source="logo",
        help_text=f"PNG, JPEG, WebP or GIF, of {pictures.MAX_LOGO_BYTES // 10**6} MB at most.",
    )


class PrintedDocument(StrictSerializer):
    document = serializers.ChoiceField(list(DOCUMENTS))
    session = whole("Null: it is for the whole tournament.", default=None, allow_null=True)


class DuePrintout(PrintedDocument):
    title = serializers.CharField()


class OutdatedPrintout(DuePrintout):
    as_of = Moment(help_text="When it was printed.")
    changed = serializers.ListField(child=whole(), help_text="Tables or players. Empty for a list.")
    removed = serializers.ListField(child=whole(), help_text="Those to take away.")


@route("GET", LOGO, Right.MANAGE, media=("image/png",))
def get_logo(call: Call) -> Any:
    """Download the logo, as it is printed."""
    if not (picture := logo_of(call.tournament)):
        raise call.nothing()
    return download(picture, f"{call.tournament.slug}-logo.png", "image/png")


@route("PUT", LOGO, Right.MANAGE, takes=NewLogo, upload=True, unkeyed=True)
def set_logo(call: Call) -> None:
    """Set the logo on the printouts. It is kept as a small PNG on white."""
    content = call.given["logo"].read(pictures.MAX_LOGO_BYTES + 1)
    services.set_logo(call.tournament, content, by=call.by)


@route("DELETE", LOGO, Right.MANAGE)
def remove_logo(call: Call) -> None:
    """Remove the logo."""
    services.remove_logo(call.tournament, by=call.by)


@route("GET", PRINTOUTS + "due/", Right.MANAGE, DuePrintout, takes=Paging)
def list_due_printouts(call: Call) -> Any:
    """List what the next session needs on paper, and what the last one came to."""
    return [
        {"document": item.document.slug, "session": item.number or None, "title": item.title}
        for item in due.now(source_of(call.tournament))
    ]


@route("GET", PRINTOUTS + "outdated/", Right.MANAGE, OutdatedPrintout, takes=Paging)
def list_outdated_printouts(call: Call) -> Any:
    """List what was printed and has changed since."""
    return [
        {"document": one.document.slug, "session": one.session or None, "title": one.title}
        | {"as_of": one.as_of, "changed": (), "removed": ()}
        | ({"changed": one.numbers, "removed": one.removed} if one.document.unit else {})
        for one in print_log.outdated(call.tournament)
    ]


@route("POST", PRINTOUTS + "dismiss/", Right.MANAGE, takes=PrintedDocument)
def dismiss_printout(call: Call) -> None:
    """Take a printout off the list of outdated ones, without printing it again."""
    print_log.forget(call.tournament, call.given["document"], call.given["session"] or 0)
