"""What a file would do to a tournament, and what is wrong with it."""

from collections import Counter
from copy import copy
from dataclasses import dataclass, field
from hashlib import sha256

from django.utils.translation import gettext as _

from games.integrity import Finding
from organising.importing.parsers.grid import Grid
from tournament.errors import Refused
from tournament.models import Entry


@dataclass(frozen=True)
class Remark:
    row: int | None
    text: str
    option: str = ""  # the choice that would settle it
    # Where several sheets were read as one: the row's sheet. `line` names the row in all of them.
    sheet: str = ""
    line: int = field(default=0, compare=False)


@dataclass
class Report:
    source: str  # the file's name
    sheets: list[str] = field(default_factory=list)
    grid: Grid | None = None
    problems: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    doubles: list[Remark] = field(default_factory=list)
    # What is replaced or removed, one by one. What is new is only counted.
    changes: list[Remark] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    # New players as they would be stored: number, name, country, team, EMA number.
    newcomers: list[tuple[object, ...]] = field(default_factory=list)
    open_tables: int = 0  # in the file, and short of their last result
    entry: Entry | None = None
    # Queries that must be answered at once, and that importing the file answers with yes.
    answered: list[Finding] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)  # how it was read, where that is no doubt
    # Cells for which a person could choose a "country" or a "player", or has done so.
    unknown: dict[str, str] = field(default_factory=dict)
    # Whom each cell was taken to name, and who sat at each table that the file names.
    resolved: dict[str | int, object] = field(default_factory=dict)

    @property
    def effect(self) -> tuple[object, ...]:
        """What a person agrees to when they import after this preview."""
        said = self.changes, self.warnings, self.doubles
        return sorted(self.counts.items()), self.newcomers, said, [*self.resolved.items()]

    @property
    def digest(self) -> str:
        return sha256(ascii(self.effect).encode()).hexdigest()

    @property
    def changes_something(self) -> bool:
        return any(count for outcome, count in self.counts.items() if outcome != "same")

    @property
    def tally(self) -> list[tuple[str, int]]:
        labels = {
            "new": _("New"),
            "changed": _("Changed"),
            "removed": _("Removed"),
            "ended": _("Tables ended"),
            "same": _("Already there"),
        }
        return [(label, self.counts[name]) for name, label in labels.items() if self.counts[name]]

    def copy(self) -> "Report":
        """With lists of its own, for work that may have to start again."""
        own = {name: copy(part) for name, part in vars(self).items() if name != "grid"}
        return Report(**own, grid=self.grid)

    def line(self, remark: Remark) -> str:
        if remark.row is None:
            return f"{self.source}: {remark.text}"
        file = f"{self.source} ({remark.sheet})" if remark.sheet else self.source
        facts = {"file": file, "row": remark.row, "cause": remark.text}
        return _("%(file)s, row %(row)s: %(cause)s") % facts


class ChangedSincePreview(Refused):
    def __init__(self, report: Report) -> None:
        text = _(
            "The file or the tournament has changed since the last preview, so nothing was "
            "imported. Look again."
        )
        super().__init__("stale", text)
        self.report = report


class BadFile(Refused):
    """A file's problems, all at once."""

    def __init__(self, report: Report) -> None:
        super().__init__("bad-file", "\n".join(map(report.line, report.problems)))
        self.report = report
