"""Read a PDF back as its reader would."""

import re
import shutil
import subprocess
from html import unescape
from io import BytesIO

import zxingcpp
from PIL import Image
from pypdf import PdfReader

from publishing.printouts.rendering.geometry import MM_PER_POINT, Box
from tests.support.needs import need

LONG = "Maximiliana Wolfeschlegelsteinhausen-Bergdorf"
NAMES = [LONG, "李梅", "Jiří Šťastný", "Ελένη Щербакова"]


def pages(pdf):
    return PdfReader(BytesIO(pdf)).pages


def texts(pdf):
    """Each page's text, with single spaces."""
    return [" ".join(page.extract_text().split()) for page in pages(pdf)]


def shows(text, name):
    """A long name may be broken anywhere."""
    return name.replace(" ", "") in text.replace(" ", "")


def codes(page):
    return [code.text for image in page.images for code in zxingcpp.read_barcodes(image.image)]


def millimetres(page):
    return round(page.mediabox.width / 72 * 25.4), round(page.mediabox.height / 72 * 25.4)


def _run(package, program, *arguments, given):
    need(shutil.which(program), f"needs {program}: apt install {package}")
    return subprocess.run([program, *map(str, arguments)], input=given, capture_output=True).stdout


def words(pdf):
    """For each page, its words and where they stand, in millimetres."""
    found = _run("poppler-utils", "pdftotext", "-raw", "-bbox", "-", "-", given=pdf).decode()
    pattern = re.compile(r'xMin="(\S+)" yMin="(\S+)" xMax="(\S+)" yMax="(\S+)">(.*?)</word>')

    def placed(match):
        left, top, right, bottom = (float(edge) * MM_PER_POINT for edge in match.groups()[:4])
        return unescape(match[5]), Box(left, top, right - left, bottom - top)

    return [list(map(placed, pattern.finditer(page))) for page in found.split("<page ")[1:]]


def pictures(pdf, dots_an_inch):
    """Each page as a black-and-white printer gives it."""
    rest = BytesIO(_run("poppler-utils", "pdftoppm", "-gray", "-r", dots_an_inch, given=pdf))
    found = []
    while rest.readline() == b"P5\n":
        width, height = map(int, rest.readline().split())
        rest.readline()
        found.append(Image.frombytes("L", (width, height), rest.read(width * height)))
    return found


def scanned(pdf, number):
    """What zbar reads from a picture of this page, sorted."""
    only = ("-f", number, "-l", number)
    page = _run("poppler-utils", "pdftoppm", "-gray", "-r", 150, *only, given=pdf)
    options = ("--quiet", "--raw", "-Sdisable", "-Sqrcode.enable")
    return sorted(_run("zbar-tools", "zbarimg", *options, "pgm:-", given=page).decode().split())
