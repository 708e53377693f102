"""The yardstick of bench.sheets: the score sheet as an HTML table, with the same font and QR code.

It says in words what the real sheet also shows in diagrams, so it has less to draw.
"""

from collections.abc import Sequence
from html import escape

import segno

from games.mcr.winds import dealer
from publishing.printouts.layouts.page_frame import PageFrame
from publishing.printouts.rendering.engine import FONT_ADDRESS, Engine
from windround.plugins.mcr.printouts import chairs
from windround.plugins.mcr.printouts.sheets import PrintedScoreSheet

STYLE = f"""
@font-face {{ font-family: Windround; font-weight: 400; src: url("{FONT_ADDRESS}") }}
@font-face {{ font-family: Windround; font-weight: 700; src: url("{FONT_ADDRESS}") }}
@page {{ size: A4; margin: 10mm }}
body {{ margin: 0; font: 7pt Windround, "Noto Sans CJK SC", sans-serif }}
section + section {{ break-before: page }}
img {{ float: right; width: 25mm }}
table {{ clear: both; width: 100%; border-collapse: collapse }}
td, th {{ border: 0.2mm solid; height: 6.5mm }}
"""


def _row(label: str, cells: Sequence[str]) -> str:
    seats = "".join(f"<td colspan=2>{cell}</td>" for cell in cells)
    return f"<tr><th colspan=4>{label}</th>{seats}<td></td></tr>"


def _sheet(sheet: PrintedScoreSheet, stationery: PageFrame) -> str:
    winds = chairs.wind_names()
    names = zip(winds, sheet.sitters, strict=True)
    rows = [_row("Starts as", [f"{w} {s.number}<br>{escape(s.name)}" for w, s in names])]
    headings = ["Hand", "Value", "Winner", "Discarder", *["+ / −", "Total"] * 4, "Sum 0"]
    rows.append("<tr>" + "".join(f"<th>{heading}</th>" for heading in headings) + "</tr>")
    for wind_round, name in enumerate(chairs.round_names()):
        moves = chairs.moves(wind_round) if wind_round else []
        rows.append(_row(name, [f"to the {winds[end]} chair" for _, end in moves] or [""] * 4))
        for hand in range(4):
            cells = [""] * 12
            cells[3 + 2 * dealer(4 * wind_round + hand + 1)] = "deals"
            tds = "".join(f"<td>{cell}</td>" for cell in cells)
            rows.append(f"<tr><th>{4 * wind_round + hand + 1}</th>{tds}</tr>")
    for label in ("Sum of the hands", "Penalties", "Total", "Table points"):
        rows.append(_row(label, [""] * 4))
    rows.append(_row("Referee's signature", ["Signature"] * 4))
    code = segno.make_qr(sheet.address, error="m").png_data_uri(scale=6)
    return (
        f'<section><img src="{code}"><p>{stationery.tournament}</p>'
        f"<h1>Score sheet, session {sheet.session}, table {sheet.table}</h1>"
        f"<table>{''.join(rows)}</table><p>{stationery.stamp}</p></section>"
    )


def render(sheets: Sequence[PrintedScoreSheet], stationery: PageFrame) -> bytes:
    body = "".join(_sheet(sheet, stationery) for sheet in sheets)
    return bytes(Engine().lay_out(f"<style>{STYLE}</style>{body}").write_pdf())
