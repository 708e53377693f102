"""Making a folder on a host hold a set of files, so that it can be cut off at any step.

1. The inventory notes which files are about to change.
2. They are written into a folder of their own, where no reader looks.
3. New files take their places. No page leads to them yet.
4. The update file is replaced. From this moment readers get the new pages, wherever they lie.
5. Changed pages take their places, each in one step, and stale files go.
"""

import hashlib
import posixpath
import re
from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from mirroring.webspace import inventory
from mirroring.webspace.folder import DRAFT, Folder, parents
from mirroring.webspace.host import Host
from mirroring.webspace.inventory import Inventory
from publishing.live.static_site import UPDATE, Progress, digests, update_file
from tournament.errors import Refused

STAGING = "windround-next"
_STAGED = re.compile(r"[0-9a-f]{24}\.\w+")

# A web server may prefer our index.html to any of these, and so hide the club's own home page.
_HOME_PAGE = re.compile(r"(index|default)\.\w+", re.IGNORECASE)


class Synced(NamedTuple):
    sent: int
    removed: int


def sync(
    host: Host, event: str, files: Mapping[str, bytes], progress: Progress = lambda fraction: None
) -> Synced:
    """With no files, all that we have put there goes. `event` tells one tournament from another."""
    folder, wanted = Folder(host), digests(files)
    held = _inventory(folder, event)
    if not files:
        return _remove_all(folder, held) if held else Synced(0, 0)
    if held is None:
        home_pages = filter(_HOME_PAGE.fullmatch, sorted(folder.names("")))
        _refuse_to_overwrite(folder, [UPDATE, STAGING, *home_pages])
        held = Inventory(event)
    if not folder.has(UPDATE):  # a removal was cut off
        held.files = dict.fromkeys(held.files, "")
    # What somebody has deleted from the top of the folder is sent again.
    changed = [
        name
        for name in files
        if held.files.get(name) != wanted[name] or not folder.has(name.partition("/")[0])
    ]
    stale = [name for name in held.files if name not in files]
    if not (changed or stale or folder.has(STAGING)):
        return Synced(0, 0)
    _refuse_to_overwrite(folder, [name for name in changed if name not in held.files])
    # Known to be there, which spares a listing of each one's folder.
    present = {n for n in changed if held.files.get(n) and folder.has(n.partition("/")[0])}
    present |= {name for name in changed if name not in present and folder.has(name)}
    above = {parent for name in changed if name not in present for parent in parents(name)}
    missing = sorted(parent for parent in above if not folder.has(parent))

    held.files |= dict.fromkeys([*changed, *stale], "")
    held.folders = sorted({*held.folders, *missing})
    folder.write_whole(inventory.NAME, held.to_bytes())
    staged = _stage(folder, {name: files[name] for name in changed}, progress)
    for parent in missing:
        folder.make_folder(parent)
    pending = {n: path for n, path in staged.items() if n in present and n.endswith(".html")}
    for name in sorted(staged.keys() - pending, key=_assets_first):
        folder.move(staged[name], name)
    folder.write_whole(UPDATE, update_file(wanted, pending))
    for name in sorted(pending, key=_assets_first):
        folder.move(pending[name], name)
    folder.write_whole(UPDATE, update_file(wanted, {}))
    _tidy(folder, held, stale, wanted)
    return Synced(len(changed), len(stale))


def _remove_all(folder: Folder, held: Inventory) -> Synced:
    """It writes nothing, so that it works on a web space that is full."""
    folder.remove(UPDATE)
    _tidy(folder, held, list(held.files), {})
    for name in (UPDATE + DRAFT, inventory.NAME + DRAFT, inventory.NAME):
        folder.remove(name)
    return Synced(0, len(held.files))


def _inventory(folder: Folder, event: str) -> Inventory | None:
    if folder.has(inventory.NAME):
        name = inventory.NAME
    elif folder.has(inventory.NAME + DRAFT) and folder.names("") & {UPDATE, STAGING}:
        name = inventory.NAME + DRAFT  # cut off on a host that replaces a file in two steps
    else:
        return None
    found = Inventory.from_bytes(folder.host.read(name, inventory.MOST_BYTES))
    if found.event != event:
        message = _("This folder holds another tournament’s pages. Give each a folder of its own.")
        raise Refused("folder-taken", message)
    if name != inventory.NAME:
        folder.move(name, inventory.NAME)
    return found


def _refuse_to_overwrite(folder: Folder, names: list[str]) -> None:
    if taken := next((name for name in names if folder.has(name)), None):
        message = _(
            "The folder already holds %(name)s, which Windround did not upload and will not "
            "replace. Give the tournament a folder of its own."
        )
        raise Refused("folder-taken", message % {"name": taken})


def _stage(folder: Folder, files: Mapping[str, bytes], progress: Progress) -> dict[str, str]:
    """Named by their content, so that an upload that was cut off need not send them again."""
    if not folder.has(STAGING):
        folder.make_folder(STAGING)
    staged = {}
    for name, content in files.items():
        digest = hashlib.sha256(name.encode() + content).hexdigest()[:24]
        path = staged[name] = f"{STAGING}/{digest}{posixpath.splitext(name)[1] or '.bin'}"
        if not folder.has(path) or folder.host.size(path) != len(content):
            folder.write(path, content)
        progress(len(staged) / len(files))
    return staged


def _assets_first(name: str) -> tuple[bool, bool, str]:
    return name.endswith(".html"), name == "index.html", name


def _tidy(folder: Folder, held: Inventory, stale: list[str], wanted: dict[str, str]) -> None:
    leftovers = [f"{STAGING}/{name}" for name in folder.names(STAGING) if _STAGED.fullmatch(name)]
    for name in [*sorted(stale, key=_assets_first, reverse=True), *leftovers]:
        folder.remove(name)
    needed = {parent for name in wanted for parent in parents(name)}
    for name in sorted(set(held.folders) - needed, reverse=True):
        folder.remove_if_empty(name)
    if wanted:
        kept = Inventory(held.event, wanted, sorted(needed.intersection(held.folders)))
        folder.write_whole(inventory.NAME, kept.to_bytes())
    folder.remove_if_empty(STAGING)
