"""Tells a file's format from its first bytes, since names lie: many an .xls is a CSV."""

import re

from django.utils.translation import gettext as _

from organising.importing.parsers import limits
from organising.importing.parsers.delimited import SAMPLE, split
from organising.importing.parsers.document import Document, Unreadable, Worksheet
from organising.importing.parsers.encodings import decode
from organising.importing.parsers.markup import MARKDOWN_RULE, read_html, read_markdown
from organising.importing.parsers.records import read_records
from organising.importing.parsers.workbooks import read_workbook

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
OTHER_FORMATS = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"{\\rtf", b"\x1f\x8b", b"SQLite format")
JSON = re.compile(r'\s*(\[\s*[{\[\]]|\{\s*["}])')
FENCE = re.compile(r"^```\w*(?=\r?$)", re.MULTILINE)
MARKUP = re.compile(
    r"\s*<(\?xml|!doctype|html|table|meta|head|body|div|style|h[1-4]>|!--)", re.IGNORECASE
)


def open_book(data: bytes, encoding: str = "") -> Document:
    if len(data) > limits.MAX_BYTES:
        raise Unreadable(
            _("the file is larger than %(limit)s MB. Remove pictures and other sheets from it.")
            % {"limit": limits.MAX_BYTES // limits.MEGABYTE}
        )
    book = read_workbook(data) if data.startswith(WORKBOOKS) else _read_text(data, encoding)
    if not book.sheets:
        raise Unreadable(_("the file is empty."))
    return book


def _read_text(data: bytes, encoding: str) -> Document:
    foreign = Unreadable(
        _("this is not a CSV, XLSX, XLS, ODS or JSON file. Open it and save it as one of those.")
    )
    if data.startswith(OTHER_FORMATS):
        raise foreign
    text, encoding, guessed = decode(data, encoding)
    # Text copied from a chat comes between fences. Their lines stay, to keep the rows' numbers.
    text = FENCE.sub("", text) if "```" in text else text
    if MARKUP.match(text):
        page = read_html(text)
        if not page.lines:
            raise foreign
        return Document([page], encoding, guessed, guarded=False)
    if MARKDOWN_RULE.search(text, 0, SAMPLE):
        return Document([read_markdown(text)], encoding, guessed, "|")
    if JSON.match(text):
        return Document([read_records(text)], encoding, guessed, guarded=False)
    lines, separator = split(text)
    return Document([Worksheet("", lines)] if lines else [], encoding, guessed, separator)
