"""A download, unpacked on a computer that has no Python: this one, or Windows under Wine."""

import os
import re
import shutil
import signal
import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

Found = TypeVar("Found")
AWKWARD = "Téléchargements de Zoë (1)"
PATIENCE_SECONDS = 420  # Wine is slow on a busy machine


class TrialFailed(Exception):
    pass


def check(holds: object, otherwise: str) -> None:
    if not holds:
        raise TrialFailed(otherwise)


def wait_for(look: Callable[[], Found | None], what: str) -> Found:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        check(time.monotonic() < deadline, f"Waited in vain for {what}.")
        time.sleep(0.1)
    return found


class Window:
    """A program that keeps running, and what it has said. Wine wants pipes, and no files."""

    def __init__(self, command: list[str], env: dict[str, str], cwd: Path) -> None:
        pipe = subprocess.PIPE
        self.text = ""
        self.process = subprocess.Popen(
            command, env=env, cwd=cwd, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT,
            encoding="utf-8", errors="replace", start_new_session=True,
        )  # fmt: skip
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        for line in self.process.stdout or ():
            self.text += line

    def says(self, pattern: str) -> re.Match[str]:
        def said() -> re.Match[str] | None:
            check(self.process.poll() is None and "Traceback" not in self.text, self.text)
            return re.search(pattern, self.text)

        return wait_for(said, pattern)

    def press_ctrl_c(self) -> None:
        os.killpg(self.process.pid, signal.SIGINT)

    def close(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)


class Linux:
    def __init__(self, download: Path, scratch: Path) -> None:
        self.scratch, self.work = scratch, scratch / "work"
        self.windows: list[Window] = []
        self.work.mkdir()
        subprocess.run(["unzip", "-q", download, "-d", scratch / AWKWARD], check=True)
        (self.folder,) = (scratch / AWKWARD).iterdir()
        # The site stays on this computer, which a double click has no argument to ask for.
        self.env = {"HOME": str(scratch / "home"), "WINDROUND_LISTENING": "127.0.0.1"}
        self.opened = scratch / "opened.txt"
        self.opened.touch()
        self.launcher = self.prepare()

    def prepare(self) -> list[str]:
        browser = self.scratch / "browser"
        browser.write_text(f"#!/bin/sh\necho \"$1\" >> '{self.opened}'\n")
        browser.chmod(0o755)
        # A path with no program at all, and the traces of another Python.
        self.env |= {"PATH": str(self.work), "PYTHONHOME": "/nowhere", "BROWSER": str(browser)}
        # The download's own engine, although this machine may have Pango.
        self.env["WINDROUND_PDF_ENGINE"] = "plutoprint"
        return [str(self.folder / "windround")]

    def run(self, *arguments: str) -> str:
        done = subprocess.run(
            [*self.launcher, *arguments], env=self.env, cwd=self.work, input="",
            capture_output=True, encoding="utf-8", errors="replace", timeout=PATIENCE_SECONDS,
        )  # fmt: skip
        check(done.returncode == 0, f"windround {' '.join(arguments)}:\n{done.stderr}")
        return done.stdout

    def start(self, *arguments: str) -> Window:
        self.windows.append(Window([*self.launcher, *arguments], self.env, self.work))
        return self.windows[-1]

    def double_click(self) -> tuple[Window, str]:
        """Its window, and the address that it gave to the browser."""
        self.opened.write_text("")
        window = self.start()

        def opened() -> str:
            alive = window.process.poll() in (None, 0)
            check(alive and "Traceback" not in window.text, window.text)
            return self.opened.read_text().strip()

        return window, wait_for(opened, "the browser to open")

    def close(self) -> None:
        for window in self.windows:
            window.close()


# Libraries in Rust want this function, which Wine 8 lacks.
RANDOM_NUMBERS = """
int SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *to, unsigned long long size) {
    return SystemFunction036(to, size) & 0xff;
}
"""
BROWSER = """
#include <stdio.h>
#include <stdlib.h>
int main(int count, char **words) {
    return fputs(words[1], fopen(getenv("OPENED"), "w")) < 0;
}
"""


class Wine(Linux):
    """Wine's own gaps are filled here, in the trial's copy, and never in the download."""

    def prepare(self) -> list[str]:
        for program in ("wine", "x86_64-w64-mingw32-gcc"):
            check(shutil.which(program), "apt install wine wine64 gcc-mingw-w64-x86-64-win32")
        prefix = self.scratch / "wine"
        self.env |= {
            "PATH": "/usr/bin:/bin",
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            # numpy needs more of ucrtbase than Wine's has. The rest would install extras.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe=",
            "OPENED": f"Z:{self.opened}",
        }
        Path(self.env["HOME"]).mkdir()
        self._wine("winecfg", "-v", "win10")
        system = prefix / "drive_c/windows/system32"
        self._compile(RANDOM_NUMBERS, system / "bcryptprimitives.dll", "-shared", "-ladvapi32")
        self._compile(BROWSER, system / "browser.exe")
        opener, command = r"HKCR\http\shell\open", r'C:\windows\system32\browser.exe "%1"'
        self._wine("reg", "delete", opener, "/f")
        self._wine("reg", "add", rf"{opener}\command", "/ve", "/d", command, "/f")
        # Python's `platform` would ask it for something that Wine aborts on.
        (self.folder / "python/DLLs/_wmi.pyd").unlink()
        return ["wine", "cmd", "/c", "call", f"Z:{self.folder}/windround.cmd".replace("/", "\\")]

    def _wine(self, *command: str) -> None:
        quiet = subprocess.DEVNULL
        subprocess.run(["wine", *command], env=self.env, stdout=quiet, stderr=quiet, check=True)

    def _compile(self, source: str, target: Path, *options: str) -> None:
        command = ["x86_64-w64-mingw32-gcc", "-x", "c", "-", "-o", str(target), *options]
        subprocess.run(command, input=source.encode(), check=True)

    def close(self) -> None:
        super().close()
        subprocess.run(["wineserver", "--kill"], env=self.env, check=False)  # of this prefix alone
