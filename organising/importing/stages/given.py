"""What the stages know apart from the file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from organising.importing.directory import Directory


@dataclass(frozen=True)
class Choices:
    """What a person has settled by hand."""

    sheet: str = ""
    encoding: str = ""
    header_row: int | None = None  # 0 where the file has no header
    # A header, or a column's place from 1, with our name for it; no name passes it over.
    columns: Mapping[str, str] = field(default_factory=dict)
    session: int | None = None  # of a file that names none
    rows: Mapping[int, bool] = field(default_factory=dict)  # ticked on or off
    # A country or a player as the file has it, and what to read in its place.
    cells: Mapping[str, str] = field(default_factory=dict)
    # Like `columns`, by the fingerprint of each header that was matched by hand before.
    remembered: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    as_written: bool = False  # an empty cell is no team, even below one


@dataclass(frozen=True)
class Known:
    """The tournament, as far as it helps to understand a file."""

    seats: tuple[str, ...] = ("E", "S", "W", "N")
    sessions: int = 0
    players: Directory = field(default_factory=Directory)
    label: Callable[[str], str] = str  # what people call a meaning
