"""The order of an upload's steps, on a host in memory that can fail at any of them."""

import itertools
import json
import posixpath

import pytest

from mirroring.webspace.syncing import sync
from tournament.errors import Refused


def site(word, *names):
    return {name: f"<html>{word} {name}</html>".encode() for name in names}


OLD = site("old", "index.html", "a/index.html", "gone/1/index.html") | site("", "same.html")
NEW = site("new", "index.html", "a/index.html", "b/c/index.html") | site("", "same.html")
LATER = site("later", "index.html", "b/c/index.html")
THEIRS = {"photo.jpg": b"theirs", "gone/notes.txt": b"theirs"}
OUR_OWN = {"windround-files.json", "windround-update.json"}


class MemoryHost:
    errors = ()

    def __init__(self, two_steps=False):
        self.files, self.folders, self.two_steps = {}, set(), two_steps
        self.left, self.written = -1, []

    def step(self):
        self.left -= 1
        if self.left == -1:
            raise EOFError

    def names(self, folder):
        parts = map(posixpath.split, [*self.files, *self.folders])
        return {name for parent, name in parts if (parent or ".") == folder}

    def size(self, path):
        return len(self.files[path])

    def read(self, path, most):
        return self.files[path]

    def write(self, path, content):
        assert posixpath.dirname(path) in {"", *self.folders}
        self.files[path] = content[:9]
        self.step()
        self.files[path] = content
        self.written.append(content)

    def replace(self, source, target):
        if self.two_steps and target in self.files:
            self.remove(target)
        self.step()
        self.files[target] = self.files.pop(source)

    def remove(self, path):
        self.step()
        del self.files[path]

    def make_folder(self, path):
        self.step()
        assert path not in self.folders
        self.folders.add(path)

    def remove_folder(self, path):
        self.step()
        self.folders.remove(path)

    def read_as_a_browser(self, names):
        pending = json.loads(self.files["windround-update.json"])["pending"]
        return {name: self.files.get(pending.get(name), self.files.get(name)) for name in names}

    def holds(self, files):
        own = {name: self.files[name] for name in OUR_OWN} if files else {}
        tidy = "windround-next" not in self.folders and "gone/1" not in self.folders
        return self.files == files | THEIRS | own and tidy


def cut_off_at_each_step(files, **options):
    for steps in itertools.count():
        host = MemoryHost(**options)
        sync(host, "event", OLD)
        host.files |= THEIRS
        host.left, host.written = steps, []
        try:
            sync(host, "event", files)
        except EOFError:
            yield host
        else:
            assert steps > 5 and host.holds(files)
            return


def test_at_every_step_a_reader_gets_all_of_the_old_site_or_all_of_the_new():
    seen = set()
    for host in cut_off_at_each_step(NEW):
        seen.add((host.read_as_a_browser(OLD) == OLD, host.read_as_a_browser(NEW) == NEW))
        # Without scripts, each page is still whole.
        assert all(host.files[name] in (OLD[name], NEW[name]) for name in OLD.keys() & NEW)
    assert seen == {(True, False), (False, True)}


@pytest.mark.parametrize("two_steps", [False, True])
@pytest.mark.parametrize("cut", [NEW, {}], ids=["update", "removal"])
@pytest.mark.parametrize("then", [NEW, LATER, {}], ids=["same", "later", "nothing"])
def test_the_next_upload_mends_one_that_was_cut_off(cut, then, two_steps):
    for host in cut_off_at_each_step(cut, two_steps=two_steps):
        sync(host, "event", then)
        assert host.holds(then), host.files


def test_only_what_differs_is_sent():
    host = MemoryHost()
    sync(host, "event", OLD)
    host.written = []
    assert (sync(host, "event", OLD), host.written) == ((0, 0), [])
    assert sync(host, "event", NEW) == (3, 1)
    assert NEW["same.html"] not in host.written
    del host.files["same.html"]
    assert sync(host, "event", NEW) == (1, 0)


@pytest.mark.parametrize("name", ["same.html", "index.html", "Index.HTML", "index.php"])
def test_nobody_elses_page_is_replaced_or_hidden(name):
    host = MemoryHost()
    host.files[name] = b"the club's home page"
    with pytest.raises(Refused, match=f"already holds {name}"):
        sync(host, "event", OLD)
    sync(host, "event", {})
    assert host.files == {name: b"the club's home page"}
    sync(host := MemoryHost(), "event", OLD)
    with pytest.raises(Refused, match="another tournament"):
        sync(host, "another event", {})


@pytest.mark.parametrize("files", ['{"../x": ""}', '{"/x": ""}', '{".htaccess": ""}', "[1]", "{"])
def test_an_inventory_that_makes_no_sense_is_not_obeyed(files):
    host = MemoryHost()
    host.files["windround-files.json"] = f'{{"event": "event", "files": {files}}}'.encode()
    with pytest.raises(Refused, match="damaged"):
        sync(host, "event", {})
