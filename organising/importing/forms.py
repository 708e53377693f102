"""The import page's form. The browser sends the file with every step, so the site keeps none."""

import hashlib
import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from organising.importing.parsers import limits
from organising.importing.parsers.grid import Choices
from organising.importing.services import Upload


def fingerprint(*parts: object) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part if isinstance(part, bytes) else ascii(part).encode())
    return digest.hexdigest()[:24]


def packed(values: Mapping[Any, object]) -> str:
    return ",".join(f"{place}:{value}" for place, value in values.items())


def _unpacked(text: str) -> dict[str, str]:
    return dict(re.findall(r"\b([0-9]{1,9}):([\w.]*)", text))


class ImportForm(forms.Form):
    file = forms.FileField(required=False, allow_empty_file=True)
    text = forms.CharField(required=False, strip=False)
    finish = forms.BooleanField(required=False)
    as_written = forms.BooleanField(required=False)
    encoding = forms.CharField(required=False, max_length=40)
    sheet = forms.CharField(required=False, strip=False)
    header_row = forms.IntegerField(required=False, min_value=0)
    # Fingerprints of what the last preview was made from. A choice lapses with what it was about.
    of_file = forms.CharField(required=False)
    of_sheet = forms.CharField(required=False)
    of_header = forms.CharField(required=False)
    shown = forms.CharField(required=False)  # the columns as the last preview had them
    session = forms.IntegerField(required=False, min_value=1)
    page = forms.IntegerField(required=False)
    # What was settled in earlier previews, and the rows of the last one, as "place:value,…".
    matched = forms.CharField(required=False)
    ticked = forms.CharField(required=False)
    shown_rows = forms.CharField(required=False)
    pinned = forms.CharField(required=False)

    same_table = False  # the file, its sheet and its header are those of the last preview

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if not (self.errors or values["file"] is not None or values["text"].strip()):
            raise forms.ValidationError(_("Choose a file, or paste a list."))
        return values

    def upload(self, kind: str) -> tuple[Upload, dict[str, str]]:
        """What to read, and the fingerprints to send along with its preview."""
        values = self.cleaned_data
        if (file := values["file"]) is not None:
            name, data = file.name, file.read(limits.MAX_BYTES + 1)
        else:
            name, data = _("pasted list"), values["text"].encode(errors="replace")
        marks = {"of_file": fingerprint(kind, data)}
        same = values["of_file"] == marks["of_file"]
        encoding, sheet = (values["encoding"], values["sheet"]) if same else ("", "")
        marks["of_sheet"] = fingerprint(marks["of_file"], sheet)
        same_sheet = values["of_sheet"] == marks["of_sheet"]
        header_row, session = (
            (values["header_row"], values["session"]) if same_sheet else (None, None)
        )
        marks["of_header"] = fingerprint(marks["of_sheet"], encoding, header_row)
        self.same_table = values["of_header"] == marks["of_header"]
        columns, rows = (self._columns(), self._rows()) if self.same_table else ({}, {})
        cells = self._cells() if same else {}
        choices = Choices(sheet, encoding, header_row, columns, session, rows, cells)
        return Upload(kind, name, data, choices, values["finish"], values["as_written"]), marks

    def view(self) -> tuple[int, set[int]]:
        """The grid's page, and the ticked rows that were among the doubts. Call `upload` first."""
        if not self.same_table:
            return 1, set()
        values = self.cleaned_data
        return values["page"] or 1, {*map(int, _unpacked(values["pinned"]))} & {*self._rows()}

    def _columns(self) -> dict[str, str]:
        """A column that has just been given a meaning takes it from the one that had it."""
        shown = self.cleaned_data["shown"].split(",")[: limits.MAX_COLUMNS]
        was = {str(at): name for at, name in enumerate(shown, 1)}
        now = {at: self.data.get(f"column-{at}", name) for at, name in was.items()}
        given = {at: name for at, name in now.items() if name != was[at]}
        lost = {at: "" for at, name in was.items() if name and name in given.values()}
        return _unpacked(self.cleaned_data["matched"]) | lost | given

    def _rows(self) -> dict[int, bool]:
        ticks = {int(n): on == "1" for n, on in _unpacked(self.cleaned_data["ticked"]).items()}
        for line, was in _unpacked(self.cleaned_data["shown_rows"]).items():
            # A second tick takes the first one back.
            if (now := f"row-{line}" in self.data) != (was == "1") and ticks.pop(
                int(line), None
            ) is None:
                ticks[int(line)] = now
        return ticks

    def _cells(self) -> dict[str, str]:
        names = [name for name in self.data if name.startswith("cell-")]
        chosen = {self.data[name]: self.data.get(f"as-{name[5:]}", "").strip() for name in names}
        return {cell: other for cell, other in chosen.items() if other}
