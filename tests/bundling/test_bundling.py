"""The parts of a build that need no download. CI builds and runs the whole Linux one."""

import re
import subprocess
import zipfile

import pytest

from bundling import HERE, ROOT, BundleError, archive, conda, wheels
from bundling.targets import TARGETS


@pytest.mark.parametrize("target", TARGETS.values(), ids=TARGETS)
def test_the_pins_meet_the_requirements(target):
    assert wheels.unpinned(target) == [], "Run: python3 run.py bundle --pin"


def test_a_requirement_with_no_pin_stops_the_build(tmp_path, monkeypatch):
    (tmp_path / "requirements.txt").write_text('Django>=99\nuvloop; sys_platform != "win32"\nnew\n')
    (tmp_path / "requirements-pdf.txt").touch()
    monkeypatch.setattr(wheels, "ROOT", tmp_path)
    with pytest.raises(BundleError, match="No pin meets Django>=99, new"):
        wheels.install(TARGETS["windows"], tmp_path)


def test_every_pin_has_a_hash_and_no_address():
    lines = [line for file in (HERE / "pins").iterdir() for line in file.read_text().splitlines()]
    wheel = r"[\w.-]+==[\w.]+( --hash=sha256:[0-9a-f]{64})+"
    package = r"[\w-]+/[\w.+-]+ [0-9a-f]{64}"
    assert len(lines) > 200
    assert [line for line in lines if not re.fullmatch(f"{wheel}|{package}", line)] == []


def test_a_package_that_is_not_the_pinned_one_is_refused(tmp_path, monkeypatch):
    async def download(client, url, file):
        file.write_text("something else")

    monkeypatch.setattr(conda.package_streaming, "download_to_path", download)
    monkeypatch.setattr(conda, "user_cache_path", lambda name: tmp_path / "cache")
    (tmp_path / "pins").write_text(f"noarch/some-1-0.conda {'0' * 64}\n")
    with pytest.raises(BundleError, match="SHA-256 differs"):
        conda.fetch(tmp_path / "pins")
    assert list((tmp_path / "cache").iterdir()) == []


def test_a_zip_has_one_folder_and_is_refused_when_too_large(tmp_path, monkeypatch):
    (folder := tmp_path / "folder").mkdir()
    archive.add_launcher(TARGETS["macos"], folder)
    archive.write_zip(folder, "top", tmp_path / "a.zip")
    with zipfile.ZipFile(tmp_path / "a.zip") as made:
        assert made.namelist() == ["top/LICENSE.txt", "top/README.txt", "top/windround"]
        assert made.getinfo("top/windround").external_attr >> 16 == 0o100755
    monkeypatch.setattr(archive, "MAX_BYTES", 100)
    with pytest.raises(BundleError, match="MB"):
        archive.write_zip(folder, "top", tmp_path / "b.zip")
    assert sorted(file.name for file in tmp_path.iterdir()) == ["a.zip", "folder"]


def test_the_launcher_of_windows_has_its_line_ends(tmp_path):
    archive.add_launcher(TARGETS["windows"], tmp_path)
    text = (tmp_path / "windround.cmd").read_bytes()
    assert text.isascii() and text.count(b"\n") == text.count(b"\r\n")


def test_the_launcher_finds_its_python_through_a_link(tmp_path):
    folder = tmp_path / "Zoë's (1)"
    (folder / "python/bin").mkdir(parents=True)
    (folder / "python/bin/python3").write_text("#!/bin/sh\nprintf '%s|' \"$@\"\n")
    archive.add_launcher(TARGETS["linux"], folder)
    (tmp_path / "link").symlink_to(f"{folder.name}/windround")

    def run(*arguments):
        return subprocess.check_output([tmp_path / "link", *arguments], cwd=ROOT, text=True)

    assert (run(), run("demo", "a b")) == ("-m|windround|open|", "-m|windround|demo|a b|")
