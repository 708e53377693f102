"""The systems that there is a download for."""

from dataclasses import dataclass
from pathlib import Path

from bundling import HERE

PYTHON = "3.12"


@dataclass(frozen=True)
class Target:
    name: str
    conda_platform: str
    # The oldest system that its Python must run on, as conda's virtual packages.
    oldest: dict[str, str]
    wheel_platform: str
    sys_platform: str
    machine: str
    plutoprint: bool = True  # whether it has a wheel

    @property
    def windows(self) -> bool:
        return self.sys_platform == "win32"

    @property
    def site_packages(self) -> str:
        return "Lib/site-packages" if self.windows else f"lib/python{PYTHON}/site-packages"

    @property
    def python_pins(self) -> Path:
        return HERE / "pins" / f"{self.name}-python.txt"

    @property
    def wheel_pins(self) -> Path:
        return HERE / "pins" / f"{self.name}-wheels.txt"


MACOS = "13.0"
# PlutoPrint's wheel needs this. An older Mac runs all the rest, and prints from the browser.
MACOS_FOR_PLUTOPRINT = "15.0"
_LINUX = {"__unix": "0", "__linux": "4.18", "__glibc": "2.28"}
_MAC = {"__unix": "0", "__osx": MACOS}

TARGETS = {
    target.name: target
    for target in (
        Target("windows", "win-64", {"__win": "10"}, "x86_64-pc-windows-msvc", "win32", "AMD64"),
        Target("linux", "linux-64", _LINUX, "x86_64-manylinux_2_28", "linux", "x86_64"),
        Target("macos", "osx-arm64", _MAC, "aarch64-apple-darwin", "darwin", "arm64"),
        Target("macos-intel", "osx-64", _MAC, "x86_64-apple-darwin", "darwin", "x86_64", False),
    )
}
