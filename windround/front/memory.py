"""Keeps a web process small. docs/performance.md says what is left."""

import ctypes
import os
import platform
import sys
from importlib import import_module

M_ARENA_MAX = -8  # in glibc's malloc.h
# Django REST framework imports these if they are installed, for features that the site lacks.
UNUSED = ("django.contrib.postgres", "requests", "pygments")


def limit_malloc_arenas() -> None:
    """glibc gives each thread a heap that stays as large as its largest page made it.

    Python runs one thread at a time, so they gain nothing by that. Call this before any starts.
    """
    # Elsewhere libc_ver opens Python's own file, and fails if that came from Microsoft's store.
    is_glibc = sys.platform == "linux" and platform.libc_ver()[0] == "glibc"
    if is_glibc and "MALLOC_ARENA_MAX" not in os.environ:
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def skip_unused_imports() -> None:
    """Hides them from the framework alone. Other code can still import them."""
    hidden = [name for name in UNUSED if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import_module("rest_framework.compat")
    finally:
        for name in hidden:
            del sys.modules[name]
