"""A download's libraries, and Windround itself."""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from importlib.metadata import Distribution, distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from bundling import ROOT, BundleError, licences
from bundling.licences import Component
from bundling.targets import MACOS, MACOS_FOR_PLUTOPRINT, PYTHON, Target

# Windows takes long over each file that it unpacks, and nothing reads these.
NEEDLESS = ["bin", ".lock", "numpy/**/tests", "networkx/**/tests", "**/*.po", "**/*.pyi"]
LICENCE_NAMES = ("licen", "copying", "notice", "ofl", "authors")


def _run(*command: str | Path, macos: str = MACOS) -> None:
    env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": macos}
    done = subprocess.run([sys.executable, "-m", *command], cwd=ROOT, env=env, capture_output=True)
    if done.returncode:
        raise BundleError(f"{command[0]} failed:\n{done.stderr.decode(errors='replace')}")


def _for(target: Target) -> list[str]:
    system = ["--python-platform", target.wheel_platform, "--python-version", PYTHON]
    return [*system, "--python", sys.executable, "--only-binary", ":all:"]


def _lists(target: Target) -> dict[str, str]:
    """The files of requirements, each with the macOS that its wheels may ask for."""
    pdf = {"requirements-pdf.txt": MACOS_FOR_PLUTOPRINT} if target.plutoprint else {}
    return {"requirements.txt": MACOS} | pdf


def pin(target: Target) -> None:
    lines = []
    for name, macos in _lists(target).items():
        with tempfile.TemporaryDirectory() as scratch:
            # Only this format says which wheels fit. It also holds their addresses, so it goes.
            lock = Path(scratch, "pylock.toml")
            _run("uv", "pip", "compile", name, *_for(target), "-o", lock, macos=macos)
            packages = tomllib.loads(lock.read_text("utf-8"))["packages"]
        for package in packages:
            hashes = [f"--hash=sha256:{wheel['hashes']['sha256']}" for wheel in package["wheels"]]
            lines.append(f"{package['name']}=={package['version']} {' '.join(hashes)}\n")
    target.wheel_pins.write_text("".join(sorted(lines)), "utf-8")


def unpinned(target: Target) -> list[str]:
    """The requirements that this target's pins do not meet."""
    lines = target.wheel_pins.read_text("utf-8").splitlines()
    pins = dict(line.split()[0].split("==") for line in lines)
    system = {"sys_platform": target.sys_platform, "platform_machine": target.machine}
    missing = []
    for name in _lists(target):
        for line in (ROOT / name).read_text("utf-8").splitlines():
            if not (text := line.partition("#")[0].strip()):
                continue
            wanted = Requirement(text)
            if wanted.marker and not wanted.marker.evaluate(system | {"python_version": PYTHON}):
                continue
            version = pins.get(canonicalize_name(wanted.name))
            if version is None or version not in wanted.specifier:
                missing.append(text)
    return missing


def install(target: Target, folder: Path) -> list[Component]:
    if missing := unpinned(target):
        raise BundleError(f"No pin meets {', '.join(missing)}. Run: python3 run.py bundle --pin")
    pins = ["--require-hashes", "--no-deps", "-r", str(target.wheel_pins)]
    where = ["--target", str(folder), "--link-mode", "copy"]
    _run("uv", "pip", "install", *pins, *where, *_for(target), macos=MACOS_FOR_PLUTOPRINT)
    for pattern in NEEDLESS:
        for path in list(folder.glob(pattern)):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    return [_component(one) for one in distributions(path=[str(folder)])]


def install_windround(folder: Path) -> str:
    """Returns its version."""
    with tempfile.TemporaryDirectory() as scratch:
        _run("hatchling", "build", "--target", "wheel", "--directory", scratch)
        (wheel,) = Path(scratch).glob("*.whl")
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(folder)
    return wheel.name.split("-")[1]


def _component(wheel: Distribution) -> Component:
    about = wheel.metadata
    named = [*about.get_all("License-Expression", []), *about.get_all("License", [])]
    classes = [one for one in about.get_all("Classifier", []) if one.startswith("License ::")]
    names = [one for one in named if "\n" not in one] + [one.split(" :: ")[-1] for one in classes]
    files = [
        Path(str(file.locate()))
        for file in wheel.files or []
        if "licenses" in file.parts or file.name.lower().startswith(LICENCE_NAMES)
    ]
    texts = licences.read([file for file in files if file.suffix != ".py"])
    return Component(about["Name"], wheel.version, next(iter(names), "see its text"), texts)
