"""Files in and out: imports, exports and backups."""

from io import BytesIO
from typing import Any

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from organising.backups import restoring, saving
from organising.importing import services
from organising.importing.parsers.grid import Choices
from organising.importing.parsers.limits import MAX_BYTES, MAX_ROWS
from organising.services import deleting
from publishing.exports.kinds import exports_of
from publishing.exports.writers import FORMATS, Listing
from publishing.public import public_view
from scoring.read_model import record_of
from tournament.accounts.decorators import AccountLevel
from tournament.jobs.large_requests import leave_web_process
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import OPTIONAL, switch, whole
from windround.api.routing import ANYONE, TOURNAMENT, Topic
from windround.api.serializers import StrictSerializer
from windround.api.views.tournaments import TournamentSerializer

route = Topic("files")
IMPORTS = TOURNAMENT + "imports/<slug:kind>/"
BINARY = "application/octet-stream"
EXPORTED = tuple(form.content_type.partition(";")[0] for form in FORMATS.values())


@extend_schema_field(OpenApiTypes.BINARY)
class File(serializers.FileField):
    pass


class Import(StrictSerializer):
    file = File(help_text="CSV or a workbook, as for `windround import`.")
    dry_run = switch("Only report, bad rows too.")
    finish = switch("End the file's tables that are short of their last result.")
    as_written = switch("Keep the mistakes that counted at a past event.")
    sheet = serializers.CharField(**OPTIONAL)
    encoding = serializers.CharField(**OPTIONAL)
    header_row = whole("0: it has none.", min_value=0, max_value=MAX_ROWS, **OPTIONAL)
    columns = serializers.ListField(
        child=serializers.CharField(), help_text="Each as THEIRS=ours.", **OPTIONAL
    )
    session = whole("The session of a file that names none.", **OPTIONAL)
    skip_rows = serializers.ListField(child=whole(), help_text="Rows to leave out.", **OPTIONAL)
    keep_rows = serializers.ListField(
        child=whole(), help_text="Rows to read that would be left out.", **OPTIONAL
    )
    read = serializers.ListField(
        child=serializers.CharField(),
        help_text="Each as THEIRS=OURS: the country or player that a cell means.",
        **OPTIONAL,
    )


class Remark(StrictSerializer):
    row = serializers.IntegerField(allow_null=True)
    text = serializers.CharField()
    sheet = serializers.CharField(help_text="The row's sheet, where several were read.")


class ImportReport(StrictSerializer):
    counts = serializers.DictField(
        child=serializers.IntegerField(), help_text="new, changed, removed, ended and same."
    )
    problems = Remark(many=True, help_text="In a dry run. Otherwise they make a 400.")
    warnings = Remark(many=True)
    doubles = Remark(many=True, help_text="Players who may be on the list twice.")
    changes = Remark(many=True, help_text="What is replaced or removed.")
    notes = Remark(many=True, help_text="How the file was read, such as titles left out.")


class ExportFormat(StrictSerializer):
    format = serializers.ChoiceField(list(FORMATS), default="csv")


class Restore(StrictSerializer):
    file = File()
    slug = serializers.SlugField(max_length=50, help_text="If its own is taken.", **OPTIONAL)


def download(content: bytes, name: str, kind: str) -> HttpResponse:
    headers = {
        "Content-Disposition": content_disposition_header(True, name) or "",
        "Cache-Control": "no-store",
    }
    return HttpResponse(content, kind, headers=headers)


def exported(call: Call, listing: Listing, name: str) -> HttpResponse:
    """As a file in the format that the query asks for."""
    form = FORMATS[ending := call.given["format"]]
    return download(form.write(listing), f"{name}.{ending}", form.content_type)


def is_large_import(call: Call) -> bool:
    return services.is_large_file(call.given["file"].size)


def _is_large_restore(call: Call) -> bool:
    call.user(AccountLevel.HOST)  # which refuses anybody else
    return restoring.is_large(call.given["file"])


@route(
    "POST",
    IMPORTS,
    Right.MANAGE,
    ImportReport,
    takes=Import,
    upload=True,
    unkeyed=True,
    large=is_large_import,
)
def import_file(call: Call) -> Any:
    """Import a file, all or nothing.

    The game lists its kinds. The same file twice changes nothing.
    """
    given, file = call.given, call.given["file"]
    plain = ("sheet", "encoding", "header_row", "session")
    named = {name: given[name] for name in plain if name in given}
    rows = dict.fromkeys(given.get("keep_rows", ()), True)
    rows |= dict.fromkeys(given.get("skip_rows", ()), False)
    cells = dict(pair.rpartition("=")[::2] for pair in given.get("read", ()))
    columns = dict(pair.rpartition("=")[::2] for pair in given.get("columns", ()))
    upload = services.Upload(
        call.parts["kind"],
        file.name,
        file.read(MAX_BYTES + 1),
        Choices(columns=columns, rows=rows, cells=cells, **named),
        given["finish"],
        given["as_written"],
    )
    if given["dry_run"]:
        return services.preview(call.tournament, upload, by=call.by)
    # A short file may still change many rows.
    return services.import_file(call.tournament, upload, by=call.by, if_large=leave_web_process)


@route("GET", TOURNAMENT + "exports/<slug:kind>/", ANYONE, takes=ExportFormat, media=EXPORTED)
def export_file(call: Call) -> Any:
    """Export a file.

    The game lists its kinds. An organiser gets all of it, and anyone else the public view.
    """
    export, whole = exports_of(call.tournament.game).get(call.parts["kind"]), call.may(Right.MANAGE)
    if export is None or not (whole or export.public):
        raise call.nothing()
    record = record_of(call.tournament)
    listing = export.listing(record if whole else public_view(record))
    return exported(call, listing, f"{call.tournament.slug}-{export.kind}")


@route("GET", TOURNAMENT + "backup/", Right.MANAGE, media=(BINARY,))
def get_backup(call: Call) -> Any:
    """Download the whole tournament, with its history."""
    saving.save(call.tournament, file := BytesIO())
    return download(file.getvalue(), f"{call.tournament.slug}.windround", BINARY)


@route(
    "POST",
    "restore/",
    Right.MANAGE,
    TournamentSerializer,
    takes=Restore,
    upload=True,
    status=201,
    large=_is_large_restore,
)
def restore_backup(call: Call) -> Any:
    """Make a new tournament from a backup.

    The token's account becomes its organiser.
    """
    return deleting.bring_in(user=call.user(AccountLevel.HOST), **call.given)
