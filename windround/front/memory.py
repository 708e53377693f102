"""Keeps a web process small. docs/performance.md says what is left."""

import ctypes
import os
import platform
import sys
from importlib import import_module

M_ARENA_MAX = -8  # in glibc's malloc.h
# Django REST framework imports these if they are installed, for features that the site lacks.
UNUSED = ("django.contrib.postgres", "requests", "pygments")


def share_one_heap() -> None:
    """glibc gives each thread a heap that stays as large as its largest page made it.

    Python runs one thread at a time, so they gain nothing by that. Call this before any starts.
    """
    if platform.libc_ver()[0] == "glibc" and "MALLOC_ARENA_MAX" not in os.environ:
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def skip_unused_imports() -> None:
    """They stay there for whoever else asks for them."""
    hidden = [name for name in UNUSED if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import_module("rest_framework.compat")
    finally:
        for name in hidden:
            del sys.modules[name]
