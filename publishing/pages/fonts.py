"""Inter, cut by script so that a phone on the hall's Wi-Fi fetches only the letters it shows."""

import hashlib
import subprocess
import sys
from functools import cache
from importlib import metadata, resources
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from filelock import FileLock

from tournament import storage

FOR_EVER = "public, max-age=31536000, immutable"
SCRIPTS = {
    "latin": "U+20-17F, U+218-21B, U+2010-2027, U+202F, U+2039-203A, U+20AC, U+2190-2193, U+2212",
    "more": "U+180-217, U+21C-24F, U+300-52F, U+1E00-1EFF, U+2116",
}
FEATURES = ["kern", "mark", "mkmk", "ccmp", "locl", "tnum"]


@cache
def files() -> dict[str, str]:
    """The name of each font file, and the characters in it."""
    recipe = repr((metadata.version("fontpkg-inter"), SCRIPTS, FEATURES))
    mark = hashlib.sha256(recipe.encode()).hexdigest()[:8]
    return {f"inter-{script}-{mark}.woff2": ranges for script, ranges in SCRIPTS.items()}


def faces() -> str:
    """The files lie beside the stylesheet, so these addresses also hold in an exported site."""
    return "".join(
        f'@font-face {{ font-family: "Inter"; font-weight: 100 900; font-display: swap; '
        f'src: url("{name}") format("woff2"); unicode-range: {ranges}; }}'
        for name, ranges in files().items()
    )


def _cut(ranges: str) -> bytes:
    """In a child process, as it takes 25 MB that a web process would never give back."""
    source = resources.files("fontpkg_inter") / "files" / "Inter[opsz,wght].ttf"
    with TemporaryDirectory() as folder:
        result = Path(folder, "cut.woff2")
        options = [f"--unicodes={ranges}", f"--layout-features={','.join(FEATURES)}"]
        options += ["--flavor=woff2", "--name-IDs=*", f"--output-file={result}"]
        command = [sys.executable, "-P", "-m", "fontTools.subset", str(source), *options]
        subprocess.run(command, check=True, stdin=subprocess.DEVNULL)
        return result.read_bytes()


@cache
def content(name: str) -> bytes:
    """Cut on first use, and kept in the data folder."""
    path = settings.DATA_DIR / "fonts" / name
    path.parent.mkdir(exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            with storage.whole_file(path) as file:
                file.write(_cut(files()[name]))
    return path.read_bytes()


@require_safe
def serve(request: HttpRequest, name: str) -> HttpResponse:
    if name not in files():
        raise Http404
    return HttpResponse(content(name), "font/woff2", headers={"Cache-Control": FOR_EVER})


serve.public = True  # type: ignore[attr-defined]
