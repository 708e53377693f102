"""The window in which the site runs."""

import os
import re
import sys
from typing import TextIO

COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
# Modes of a Windows console.
VIRTUAL_TERMINAL, QUICK_EDIT, EXTENDED_FLAGS = 0x4, 0x40, 0x80


def printable(text: str, stream: TextIO) -> str:
    """The text, without its colours where the stream would show their codes."""
    unwanted = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    if stream.isatty() and not unwanted and _change_mode(stream, on=VIRTUAL_TERMINAL):
        return text
    return COLOUR_CODE.sub("", text)


def ignore_clicks() -> None:
    """A click in a Windows console starts a selection, which halts a program that writes to it."""
    if sys.stdin and sys.stdin.isatty():
        _change_mode(sys.stdin, on=EXTENDED_FLAGS, off=QUICK_EDIT)


def _change_mode(stream: TextIO, *, on: int, off: int = 0) -> bool:
    """False if the console refuses. Only those of Windows have modes."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        known = kernel.GetConsoleMode(handle, ctypes.byref(mode))
        return bool(known and kernel.SetConsoleMode(handle, (mode.value | on) & ~off))
    return True


def firewall_advice(platform: str = sys.platform) -> list[str]:
    if platform == "win32":
        return [
            "If Windows asks whether Python may use the network, tick both private and",
            "public networks, and choose Allow. Otherwise phones cannot reach the site.",
            'If you chose Cancel: in the Start menu, find "Allow an app through Windows',
            'Firewall", choose "Change settings", and tick both boxes beside each Python.',
        ]
    if platform == "darwin":
        return [
            "If macOS asks whether Python may accept incoming connections, choose Allow.",
            "Otherwise phones cannot reach the site. You can change your answer in",
            "System Settings, under Network, Firewall, Options.",
        ]
    return [
        "If phones cannot reach the site, this computer's firewall may be in the way.",
        "Allow in it the port: the number after the colon in the address above.",
    ]
