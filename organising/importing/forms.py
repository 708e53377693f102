"""The import page's form. The browser sends the file with every step, so the site keeps none."""

import hashlib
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
        header_row = values["header_row"] if values["of_sheet"] == marks["of_sheet"] else None
        marks["of_header"] = fingerprint(marks["of_sheet"], encoding, header_row)
        columns = self._columns() if values["of_header"] == marks["of_header"] else {}
        choices = Choices(sheet, encoding, header_row, columns)
        return Upload(kind, name, data, choices, values["finish"], values["as_written"]), marks

    def _columns(self) -> dict[str, str]:
        """A column that has just been given a meaning takes it from the one that had it."""
        shown = self.cleaned_data["shown"].split(",")[: limits.MAX_COLUMNS]
        now = [self.data.get(f"column-{at}", was) for at, was in enumerate(shown, 1)]
        given = {name for name, was in zip(now, shown, strict=True) if name != was}
        return {
            str(at): "" if name == was and name in given else name
            for at, (name, was) in enumerate(zip(now, shown, strict=True), 1)
        }
