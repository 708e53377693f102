"""Canvases as HTML, for both PDF engines and the browser alike.

Shapes become one SVG and each line of text one placed element, which spares WeasyPrint the table
layout that takes most of its time. Users' text is only ever the escaped content of an element.
"""

from base64 import b64encode
from collections.abc import Callable, Sequence
from html import escape

import segno

from publishing.printouts.rendering import text_fitting
from publishing.printouts.rendering.canvas import Canvas, TextLine
from publishing.printouts.rendering.geometry import MM_PER_POINT, Box, Paper

# Blank modules that the QR standard asks for around a code.
QUIET_ZONE = 4
# Enough for a code to stay sharp in a viewer that smooths pictures.
PIXELS_A_MODULE = 6
# Tall enough that clipping a line keeps its accents.
_LINE_BOX = 1.6

# All that a PDF engine may fetch. PlutoPrint embeds one weight for each address.
FONT_ADDRESS = "windround:font"
SERIF_ADDRESS = "windround:serif"
_BOLD = "#bold"
FONTS: dict[str, Callable[[], bytes]] = {
    FONT_ADDRESS: text_fitting.font,
    SERIF_ADDRESS: text_fitting.SERIF_FILE.read_bytes,
    FONT_ADDRESS + _BOLD: text_fitting.font,
}
OUR_FONT_ONLY = (
    f'@font-face {{ font-family: W; src: url("{FONT_ADDRESS}") }} * {{ font-family: W }}'
)

_STYLE = """
@font-face { font-family: Windround; font-weight: 400; src: url("%(font)s") }
%(bold)s
@page { size: %(width)smm %(height)smm; margin: 0 }
html {
  font-family: Windround, "Noto Sans CJK SC", "PingFang SC", "Microsoft YaHei",
    "Apple SD Gothic Neo", "Malgun Gothic", sans-serif;
  font-feature-settings: "calt" 0, "liga" 0;
}
body { margin: 0 }
section { position: relative; width: %(width)smm; height: %(inner)smm; overflow: hidden }
section + section { break-before: page }
section * { position: absolute; margin: 0; white-space: pre }
section svg, .turned { left: 0; top: 0; width: %(width)smm; height: %(height)smm }
section img { image-rendering: pixelated }
.turned { transform: rotate(180deg) }
.logo { background: url("%(logo)s") center / contain no-repeat }
"""
# Letters that the serif font lacks come from a system font that goes with it, or else from ours.
_SERIF = """
@font-face { font-family: WindroundSerif; src: url("%s") }
.serif {
  font-family: WindroundSerif, Windround, "Noto Serif CJK SC", "Songti SC", SimSun,
    "Noto Sans CJK SC", AppleMyungjo, Batang, "Malgun Gothic", serif;
  font-feature-settings: "lnum" 1, "calt" 0, "liga" 0;
}
"""


def data_address(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"


def qr_code(address: str) -> segno.QRCode:
    return segno.make_qr(address, error="m")


class Markup:
    """Collects the classes that its canvases need: a strict policy allows no style attributes."""

    def __init__(self, paper: Paper) -> None:
        self.paper = paper
        self._classes: dict[str, str] = {}
        self.has_serif = False

    def style(self, font: str, logo: bytes, *, weight_range: bool, serif: str = "") -> str:
        """Call last. WeasyPrint reads no range of weights; a browser should get the font once."""
        bold = (
            f'@font-face {{ font-family: Windround; font-weight: 700; src: url("{font}{_BOLD}") }}'
        )
        style = _STYLE % {
            "font": font,
            "bold": "" if weight_range else bold,
            "width": self.paper.width,
            "height": self.paper.height,
            # A browser that rounds a full page up prints a blank one after it.
            "inner": self.paper.height - 1,
            "logo": data_address("image/png", logo),
        }
        if weight_range:
            style = style.replace("font-weight: 400;", "font-weight: 400 700;", 1)
        if self.has_serif:
            style += _SERIF % serif
        return style + "\n".join(f".{name}{{{rule}}}" for rule, name in self._classes.items())

    def layer(self, canvas: Canvas) -> str:
        parts = [self._shapes(canvas)]
        parts += [f'<div class="logo {self._place(box)}"></div>' for box in canvas.logos]
        parts += [self.line(line) for line in canvas.lines]
        parts += [self._code(box, address) for box, address in canvas.codes]
        html = "".join(parts)
        return (
            f'{html}<div class="turned" aria-hidden="true">{html}</div>' if canvas.twice else html
        )

    def _class(self, rule: str) -> str:
        return self._classes.setdefault(rule, f"c{len(self._classes)}")

    def _place(self, box: Box) -> str:
        return self._class("left:{:.2f}mm;top:{:.2f}mm;width:{:.2f}mm;height:{:.2f}mm".format(*box))

    def line(self, line: TextLine, style: str = "", more: Sequence[str] = ()) -> str:
        """Only a PDF engine can be given a `style`, and `more` lines of the same look."""
        height = line.size * MM_PER_POINT * _LINE_BOX
        rule = (
            f"left:{line.x:.2f}mm;width:{line.width:.2f}mm;text-align:{line.align};"
            f"font-size:{line.size:.2f}pt;line-height:{height:.2f}mm;color:{line.colour}"
        )
        if line.bold:
            # Given the weight alone, WeasyPrint spaces bold letters as if they were regular.
            rule += ';font-weight:700;font-variation-settings:"wght" 700'
        if text_fitting.is_figure(line.text):
            rule += ";font-variant-numeric:tabular-nums"
        elif text_fitting.foreign_letters(line.text):
            rule += ";overflow:hidden"  # Their width was a guess.
        top = self._class(f"top:{line.y - height / 2:.2f}mm")
        self.has_serif |= line.serif
        face = " serif" if line.serif else ""
        own = f' style="{style}"' if style else ""
        text = escape("\n".join([line.text, *more]))
        return f'<div class="{self._class(rule)} {top}{face}"{own}>{text}</div>'

    def _code(self, box: Box, address: str) -> str:
        picture = qr_code(address).png_data_uri(scale=PIXELS_A_MODULE, border=QUIET_ZONE)
        return f'<img class="{self._place(box)}" alt="QR" src="{picture}">'

    def _shapes(self, canvas: Canvas) -> str:
        paths = [
            f'<path fill="{colour}" d="{"".join(shapes)}"/>'
            for colour, shapes in sorted(canvas.fills.items(), reverse=True)  # Darkest on top.
        ] + [
            f'<path fill="none" stroke="{pen.colour}" stroke-width="{pen.width}" '
            f'stroke-dasharray="{pen.dashes}" d="{"".join(shapes)}"/>'
            for pen, shapes in sorted(canvas.strokes.items(), reverse=True)
        ]
        if not paths:
            return ""
        view = f"0 0 {self.paper.width} {self.paper.height}"
        return f'<svg viewBox="{view}" aria-hidden="true">{"".join(paths)}</svg>'
