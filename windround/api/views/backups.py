"""The backups that the site keeps of a tournament or a club, and going back to one."""

from typing import IO, Any

from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework import serializers

from organising.backups import identity, restoring, retention
from organising.backups.format import SUFFIX
from scoring.json_requests.errors import Failure
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import Moment, Text, switch
from windround.api.routing import TOURNAMENT, Topic
from windround.api.serializers import Paging, StrictSerializer
from windround.api.views.files import BINARY, File, download

route = Topic("backups")
BACKUPS = TOURNAMENT + "backups/"
BACKUP = BACKUPS + "<slug:name>/"


class Backup(StrictSerializer):
    name = serializers.CharField(help_text="For its address.")
    made_at = Moment()
    occasion = serializers.CharField(
        help_text="`asked`; after a `session`; or before an `import`, `reseat`, `restore`, "
        "`mirror` or `deletion`."
    )
    version = serializers.CharField(help_text="Of the tournament that it holds.")
    last_change = Text(help_text="In words. Null if it is from before a restore.")


class MadeBackup(Backup):
    warning = Text(help_text="Why it was not copied to the second folder.")


class GoingBack(StrictSerializer):
    seen = Text(
        100,
        help_text="The `version` of a backup that you have just made. Refuses with 409 if the "
        "tournament has changed since, so that a repeat takes nothing more back.",
    )


class Replacement(GoingBack):
    file = File()
    other_event = switch("Go on although the file holds another event.")


class Replaced(StrictSerializer):
    replaced = serializers.CharField(help_text="The backup of what stood. Restore it to undo this.")


def _shown(call: Call, kept: list[retention.StoredBackup]) -> list[dict[str, Any]]:
    last = retention.last_changes(call.tournament, kept)
    return [
        {"name": one.path.stem, "made_at": one.made, "occasion": one.occasion}
        | {"version": one.version, "last_change": last.get(one.version)}
        for one in kept
    ]


def _kept(call: Call, name: str) -> retention.StoredBackup:
    call.check_not_sender()
    return call.one(filter(None, [retention.find(call.tournament, name)]))


def _kept_is_large(call: Call) -> bool:
    with _kept(call, call.parts["name"]).path.open("rb") as file:
        return restoring.is_large(file, call.tournament)


def _replace(call: Call, file: IO[bytes], *, limited: bool) -> dict[str, str]:
    slug, seen = call.tournament.slug, call.given.get("seen", "")
    done = restoring.restore(file, by=call.by, slug=slug, replace=True, seen=seen, limited=limited)
    return {"replaced": done.replaced.stem if done.replaced else ""}


@route("GET", BACKUPS, Right.MANAGE, Backup, takes=Paging)
def list_backups(call: Call) -> Any:
    """List the backups that this site keeps, the newest first."""
    call.check_not_sender()
    return _shown(call, retention.kept_in(retention.folder_of(call.tournament)))


@route("POST", BACKUPS, Right.MANAGE, MadeBackup, status=201, unkeyed=True)
def make_backup(call: Call) -> Any:
    """Make a backup now. If nothing has changed since the newest, the answer is that one."""
    call.check_not_sender()
    path = retention.automatic(call.tournament, "asked")
    [made] = _shown(call, [_kept(call, path.stem)])
    return made | {"warning": retention.copy_to_second_folder(path)}


@route("GET", BACKUP + "file/", Right.MANAGE, media=(BINARY,))
def get_backup_file(call: Call) -> Any:
    """Download a backup that this site keeps."""
    kept = _kept(call, call.parts["name"])
    name = f"{call.tournament.slug}-{timezone.localtime(kept.made):%Y-%m-%d-%H%M}{SUFFIX}"
    return download(kept.path.read_bytes(), name, BINARY)


@route(
    "POST",
    BACKUP + "restore/",
    Right.MANAGE,
    Replaced,
    takes=GoingBack,
    unkeyed=True,
    large=_kept_is_large,
)
def go_back_to_backup(call: Call) -> Any:
    """Put a kept backup in the tournament's place.

    What stood is backed up first. Today's staff and tokens stay.
    """
    with _kept(call, call.parts["name"]).path.open("rb") as file:
        return _replace(call, file, limited=False)


@route(
    "POST",
    BACKUPS + "restore/",
    Right.MANAGE,
    Replaced,
    takes=Replacement,
    upload=True,
    large=lambda call: restoring.is_large(call.given["file"], call.tournament),
    unkeyed=True,
)
def replace_from_file(call: Call) -> Any:
    """Put a backup file in the tournament's place.

    What stood is backed up first. Today's staff and tokens stay. Another event's file gets 409.
    """
    event, own = identity.of_backup(call.given["file"]), identity.of_tournament(call.tournament)
    if not (event.same_event(own) or call.given["other_event"]):
        message = _("This file holds another event: %(name)s.") % {"name": event.name[:120]}
        raise Failure(409, "other-event", message)
    return _replace(call, call.given["file"], limited=True)
