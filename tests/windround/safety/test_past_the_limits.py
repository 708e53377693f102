"""Input far past a limit is refused at once: each case runs under a cap on memory and CPU time.

Run as a program, this file makes each input, and forks a capped process to read it.
"""

import io
import json
import os
import struct
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import pytest

MB = 1024 * 1024
MORE_MEMORY, CPU_SECONDS = 200 * MB, 2


def packed(name, block, times, **others):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open(name, "w") as part:
            for _ in range(times):
                part.write(block)
        for other, text in others.items():
            archive.writestr(other, text)
    return file.getvalue()


def backup(block, times):
    manifest = {"format": "windround-backup", "version": 1, "lines": 1}
    return packed("data.jsonl", block, times, **{"manifest.json": json.dumps(manifest)})


def png(side):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    head = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0))
    rows = chunk(b"IDAT", zlib.compress(bytes(side * (side // 8 + 1)), 1))
    return b"\x89PNG\r\n\x1a\n" + head + rows + chunk(b"IEND", b"")


def cases():
    """The reader, its input, and words of the refusal."""
    from django.test import RequestFactory

    from games.mcr.judge.notation import read_hand
    from games.sixtysix.moves import read_moves
    from organising.backups import format
    from organising.importing.parsers.formats import open_book
    from publishing.printouts.pictures import as_logo
    from scoring.json_requests.bodies import json_object
    from tests.organising.workbooks import ods, xlsx
    from windround.plugins.mcr.judge.lines import read_json

    def lines(data):
        with format.read(io.BytesIO(data)) as found:
            list(found)

    def body(data):
        json_object(RequestFactory().generic("PUT", "/", data))

    repeated = (
        '<table:table-row table:number-rows-repeated="999999999"><table:table-cell '
        'office:value-type="float" office:value="1"/></table:table-row>'
    )
    far = xlsx({"A": [["name"]]}, lambda sheet: sheet.write("XFD1048576", 1))
    yield "file", open_book, bytes(21 * MB), "larger than 20 MB"
    yield "rows", open_book, b"x\n" * (9 * MB), "500,000 rows"
    yield "columns", open_book, b"xy," * (6 * MB), "256 columns"
    yield "cells", open_book, (b"x," * 200 + b"x\n") * 45_000, "cells"
    yield "JSON rows", open_book, b"[" + b'{"a":1},' * (2 * MB) + b"{}]", "500,000 rows"
    yield "JSON nesting", open_book, b"[" * 900_000, "flat object"
    yield "JSON lists", open_book, b"[" + b"[]," * (6 * MB) + b"[]]", "500,000 rows"
    yield "JSON cells", open_book, b'[["ab"' + b',"ab"' * (4 * MB - 9) + b"]]", "flat object"
    yield "one long row", open_book, b"xy," * (4 * MB), "256 columns"
    yield "workbook", open_book, packed("content.xml", bytes(MB), 210), "unpacks to more"
    yield "far cell", open_book, far, "stray"
    yield "repeated rows", open_book, ods({"A": [["name"]]}, repeated), "stray"
    yield "backup", lines, bytes(26 * MB), "past 25 MB"
    yield "backup unpacked", lines, backup(bytes(MB), 260), "past 250 MB"
    yield "backup line", lines, backup(b"[1," * MB, 70), "damaged"
    yield "backup nesting", lines, backup(b"[" * MB, 1), "damaged"
    yield "logo", as_logo, bytes(6 * MB), "5 MB"
    yield "logo pixels", as_logo, png(12_000), "million pixels"
    yield "API body", body, b"[" * (2 * MB), "is over"
    yield "API nesting", body, b"[" * 8000 + b"]" * 8000, "not JSON"
    yield "tiles", read_hand, "1m" * MB, "200 characters"
    yield "hand line", read_json, "[" * MB, "65536 characters"
    yield "moves", read_moves, "AH " * MB, "60 moves"
    # This one shows that the cap bites.
    yield "too greedy", bytearray, 2 * MORE_MEMORY, "MemoryError"


def capped(read, data):
    import resource

    taken = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (taken + MORE_MEMORY,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS,) * 2)
    try:
        read(data)
    except Exception as error:
        return f"{type(error).__name__}: {error}"
    return "taken"


def main():
    import django

    django.setup()
    for name, read, data, words in cases():
        if child := os.fork():
            _, status, usage = os.wait4(child, 0)
            print(f"{name}: {usage.ru_utime + usage.ru_stime:.2f} s", file=sys.stderr)
            if status:
                print(f"{name}: killed", flush=True)
        else:
            said = capped(read, data)
            print(f"{name}: {'ok' if words in said else said[:200]}", flush=True)
            os._exit(0)


@pytest.mark.no_database
@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux, to cap a process's memory")
def test_input_past_a_limit_is_refused_within_little_memory_and_time():
    command = [sys.executable, "-m", "tests.windround.safety.test_past_the_limits"]
    done = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.endswith("too greedy: ok\n")
    assert [line for line in done.stdout.splitlines() if not line.endswith(": ok")] == []


if __name__ == "__main__":
    main()
