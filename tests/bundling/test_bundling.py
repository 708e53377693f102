"""The parts of a build that need no download. CI builds and runs the whole Linux one."""

import json
import os
import re
import subprocess
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from bundling import HERE, ROOT, BundleError, archive, conda, debian, licences, wheels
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
    # In a thread, since a browser test may have left an event loop running in this one.
    with ThreadPoolExecutor() as pool, pytest.raises(BundleError, match="SHA-256 differs"):
        pool.submit(conda.fetch, tmp_path / "pins").result()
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
        return subprocess.check_output(
            [tmp_path / "link", *arguments], env={"PATH": os.defpath}, cwd=ROOT, text=True
        )

    assert (run(), run("demo", "a b")) == ("-m|windround|open|", "-m|windround|demo|a b|")


def script(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f"#!/bin/sh\n{text}\n")
    file.chmod(0o755)


def test_a_double_click_that_has_no_window_gets_one(tmp_path):
    folder = tmp_path / "Zoë's (1)"
    script(folder / "python/bin/python3", "echo python")
    script(tmp_path / "konsole", 'echo "$PWD|$*"')
    archive.add_launcher(TARGETS["linux"], folder)

    def run(*arguments, **env):
        command, env = [folder / "windround", *arguments], {"PATH": str(tmp_path), **env}
        return subprocess.run(command, env=env, input="", capture_output=True, text=True).stdout

    assert run(DISPLAY=":9") == f"{folder}|-e ./windround\n"
    assert run() == run("demo", DISPLAY=":9") == "python\n"


@pytest.mark.parametrize("status", [0, 1])
def test_the_window_stays_open_only_after_an_error(tmp_path, status):
    script(tmp_path / "python/bin/python3", f"exit {status}")
    archive.add_launcher(TARGETS["linux"], tmp_path)
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"\n")
    done = subprocess.run([tmp_path / "windround"], stdin=terminal, stdout=terminal, timeout=30)
    shown = b""
    os.write(terminal, b"END")
    while not shown.endswith(b"END"):
        shown += os.read(keyboard, 1000)
    os.close(keyboard), os.close(terminal)
    assert (done.returncode, b"Press Enter" in shown) == (status, bool(status))


def test_texts_are_found_wherever_a_conda_package_keeps_them(tmp_path):
    files = {
        "info/index.json": json.dumps({"name": "some", "version": "1", "license": "blessing"}),
        "info/licenses/docs/COPYING": "one",
        "share/licenses/some/EXCEPTION": "two",
        "Library/include/sqlite3.h": "/*\n** A blessing\n**********\nint code;",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    texts = [text for _, text in licences.of_conda_package(tmp_path).texts]
    assert texts == [b"one", b"two", b"/*\n** A blessing\n*/\n"]


def test_debian_gives_a_missing_text_or_the_notice_says_so(tmp_path, monkeypatch, capsys):
    debians = {"usr/share/common-licenses/MPL-2.0": b"Mozilla's words"}
    monkeypatch.setattr(debian, "read", lambda package, name: debians.get(name))
    monkeypatch.setattr(conda, "fetch", lambda pins: [])
    twice = [licences.Component("ssl", v, "own", [("LICENSE", v.encode() * 3)]) for v in "13"]
    licences.write([*licences.built_in(), *twice], folder := tmp_path / "licences")
    assert "Mozilla's words" in (folder / "PlutoBook.txt").read_text()
    assert re.findall(r"\d{3}", (folder / "ssl.txt").read_text()) == ["111", "333"]
    notice = (folder / "README.txt").read_text()
    assert "PlutoBook (built in): MPL-2.0\n" in notice
    lacking = f"libselinux (built in): public domain. {licences.NO_TEXT}"
    assert lacking in notice and lacking in capsys.readouterr().err


def test_a_computer_without_apt_has_no_text_from_debian(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert debian.read("some", "usr/share/doc/no such package/copyright") is None
