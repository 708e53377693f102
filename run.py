#!/usr/bin/env python3
"""Installs Windround into .venv and runs it.

python3 run.py            starts the site
python3 run.py test       runs the tests; further arguments go to pytest
python3 run.py bundle     builds a download; --help says how
python3 run.py ARGUMENTS  runs `windround ARGUMENTS`
"""

import hashlib
import os
import platform
import re
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
PIP = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--prefer-binary"]
# WeasyPrint raises OSError where it finds no Pango.
PANGO_PROBE = """
try:
    from windround.laptop import homebrew
    homebrew.find_libraries()
    import weasyprint
except OSError:
    raise SystemExit(3)
"""


def run(command: "list[str]") -> "subprocess.CompletedProcess[str]":
    return subprocess.run(command, cwd=ROOT, input="", capture_output=True, errors="replace")


def is_offline(said: str) -> bool:
    return bool(re.search(r"Retrying|ConnectionError|ProxyError|SSLError|timed out", said))


def why_pip_failed(said: str) -> str:
    if is_offline(said):
        return "The install failed. It needs the internet: check the connection and try again."
    if re.search(r"No matching distribution|[Ff]ailed (to )?build|subprocess-exited", said):
        return (
            f"The install failed: a library has no wheel for Python {platform.python_version()} on "
            f"{platform.system()} {platform.machine()}. Use a download, or a 64-bit Python 3.12."
        )
    return "The install failed, for the reason that pip gives above."


def install(*lists: str) -> None:
    """Does nothing where these lists of requirements have been installed as they stand."""
    digest = hashlib.sha256(b"".join((ROOT / name).read_bytes() for name in lists)).hexdigest()
    stamp, made = VENV / f"{lists[-1]}.installed", VENV / "made"
    if not (made.exists() and Path(PYTHON).exists()):
        if subprocess.call([sys.executable, "-m", "venv", "--clear", VENV], stdout=sys.stderr):
            sys.exit(f"Could not make {VENV}. On Debian and Ubuntu: sudo apt install python3-venv")
        made.touch()
    if not stamp.exists() or stamp.read_text() != digest:
        print("Installing what Windround needs. This takes a minute, once.", file=sys.stderr)
        if (done := run([*PIP, "-r", lists[-1]])).returncode:
            sys.exit(f"{done.stdout}{done.stderr}\n{why_pip_failed(done.stderr)}")
        if lists == ("requirements.txt",):
            install_pdf_engine()
        stamp.write_text(digest)


def install_pdf_engine() -> None:
    if run([PYTHON, "-c", PANGO_PROBE]).returncode != 3:
        return
    done = run([*PIP, "--only-binary", ":all:", "-r", "requirements-pdf.txt"])
    if done.returncode and is_offline(done.stderr):
        sys.exit(why_pip_failed(done.stderr))
    if done.returncode:
        print("This computer has no Pango, and PlutoPrint has no wheel for it.", file=sys.stderr)
        print("Print from the browser, or see docs/reference/installation.md.", file=sys.stderr)


def main(arguments: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Windround needs Python 3.11 or later. Get it from https://www.python.org/.")
    install("requirements.txt")
    if arguments[:1] == ["test"]:
        install("requirements.txt", "requirements-dev.txt")
        os.chdir(ROOT)
        spread = ["-n", "auto", "--maxprocesses", "8", "--dist", "worksteal"]
        command = [PYTHON, "-m", "pytest", *spread, *arguments[1:]]
    elif arguments[:1] == ["bundle"]:
        install("requirements.txt", "requirements-bundle.txt")
        os.environ["PYTHONPATH"] = str(ROOT)
        command = [PYTHON, "-m", "bundling", *arguments[1:]]
    else:
        command = [PYTHON, str(ROOT / "manage.py"), *(arguments or ["serve"])]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows cannot hand a process over, so wait, and leave Ctrl-C to the child.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
