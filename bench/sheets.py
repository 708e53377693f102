"""Score sheets on both PDF engines, against a plain HTML table, and 600 sheets against 50.

    python -m bench.sheets

Each case runs in a fresh process, so that its peak memory is its own. Times are CPU seconds from
the data to the PDF's bytes, without importing the libraries. Needs Linux or macOS,
Pango and PlutoPrint.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from io import BytesIO
from statistics import median

RUNS = 3
ENGINES = ("weasyprint", "plutoprint")
NAMES = [
    "Maximiliana Wolfeschlegelsteinhausen-Bergdorf",
    "李梅",
    "Jiří Šťastný",
    "Inés Ortega",
    "Søren Holm",
    "Ольга Щербакова",
    "Anouk de Wit",
]


def measure(way: str, count: int) -> dict[str, float]:
    import django

    os.environ["WINDROUND_PDF_ENGINE"] = way if way in ENGINES else "weasyprint"
    django.setup()
    from pypdf import PdfReader

    from bench import sheets_as_table
    from publishing.printouts.layouts.page_frame import PageFrame
    from publishing.printouts.rendering import engine, pdf
    from publishing.printouts.rendering.geometry import PAPERS
    from windround.plugins.mcr.printouts.sheets import PrintedScoreSheet, Sheets, Sitter

    if not engine.available():
        sys.exit(engine.how_to_get_pdfs())
    stationery = PageFrame(PAPERS["a4"], "Winter Open", "As of 1 March 2026, 09:00")
    sheets = tuple(
        PrintedScoreSheet(
            n // 50 + 1,
            n % 50 + 1,
            tuple(Sitter(str(p % 200 + 1), NAMES[p % 7]) for p in range(4 * n, 4 * n + 4)),
            f"http://192.168.1.20:8000/t/winter-open/table/{n:012}/",
        )
        for n in range(count)
    )
    start = time.process_time()
    if way == "table":
        data = sheets_as_table.render(sheets, stationery)
    else:
        data = pdf.render(Sheets(sheets).pages(stationery), stationery.paper, title="Sheets")
    seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    if (pages := len(PdfReader(BytesIO(data)).pages)) != count:
        sys.exit(f"{way}: {pages} pages for {count} sheets")
    return {"seconds": seconds, "mb": peak * (1 if sys.platform == "darwin" else 1024) / 1e6}


def main() -> None:
    cases = [("table", 50), *((way, count) for way in ENGINES for count in (50, 600))]
    found: dict[tuple[str, int], list[dict[str, float]]] = {case: [] for case in cases}
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {
            "DJANGO_SETTINGS_MODULE": "windround.settings",
            "WINDROUND_DATA": folder,
        }
        for way, count in cases * RUNS:
            command = [sys.executable, "-m", "bench.sheets", way, str(count)]
            found[way, count].append(json.loads(subprocess.check_output(command, env=env)))
    seconds = {case: median(run["seconds"] for run in runs) for case, runs in found.items()}
    peak = {case: max(run["mb"] for run in runs) for case, runs in found.items()}
    for case in cases:
        print(f"{case[0]:>10}, {case[1]:3} sheets: {seconds[case]:5.1f} s, {peak[case]:4.0f} MB")
    missed = False
    for way in ENGINES:
        faster = seconds["table", 50] / seconds[way, 50]
        longer = seconds[way, 600] / seconds[way, 50]
        print(f"{way}: {faster:.1f} times as fast as the table (target: at least 4)")
        print(f"{way}: 600 sheets take {longer:.1f} times as long as 50 (target: at most 13)")
        print(f"{way}: 600 sheets take {peak[way, 600]:.0f} MB (target: at most 300)")
        missed |= faster < 4 or longer > 13 or peak[way, 600] > 300
    for count in (50, 600):
        ratio = seconds["weasyprint", count] / seconds["plutoprint", count]
        print(f"On {count} sheets PlutoPrint is {ratio:.1f} times as fast as WeasyPrint")
    sys.exit(missed)


if __name__ == "__main__":
    if sys.argv[1:]:
        print(json.dumps(measure(sys.argv[1], int(sys.argv[2]))))
    else:
        main()
