"""Our folder on the host, with what it holds remembered, since each question is a round trip."""

import posixpath
from contextlib import suppress

from mirroring.webspace.host import Host

DRAFT = ".part"


def parents(path: str) -> list[str]:
    """From the top down."""
    parts = path.split("/")
    return ["/".join(parts[:depth]) for depth in range(1, len(parts))]


class Folder:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.listed = {"": host.names(".")}

    def names(self, folder: str) -> set[str]:
        if folder not in self.listed:
            if not self.has(folder):
                return set()
            self.listed[folder] = self.host.names(folder) - {".", ".."}
        return self.listed[folder]

    def has(self, path: str) -> bool:
        folder, name = posixpath.split(path)
        return name in self.names(folder)

    def _note(self, path: str, *, there: bool) -> None:
        folder, name = posixpath.split(path)
        if (names := self.listed.get(folder)) is not None:
            (names.add if there else names.discard)(name)

    def make_folder(self, path: str) -> None:
        self.host.make_folder(path)
        self._note(path, there=True)
        self.listed[path] = set()

    def write(self, path: str, content: bytes) -> None:
        self.host.write(path, content)
        self._note(path, there=True)

    def write_whole(self, path: str, content: bytes) -> None:
        self.write(path + DRAFT, content)
        self.move(path + DRAFT, path)

    def move(self, source: str, target: str) -> None:
        self.host.replace(source, target)
        self._note(source, there=False)
        self._note(target, there=True)

    def remove(self, path: str) -> None:
        if self.has(path):
            self.host.remove(path)
            self._note(path, there=False)

    def remove_if_empty(self, path: str) -> None:
        if self.has(path) and not self.names(path):
            # It may hold a hidden file, which not every server lists.
            with suppress(OSError, *self.host.errors):
                self.host.remove_folder(path)
                self._note(path, there=False)
