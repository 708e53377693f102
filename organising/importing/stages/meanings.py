"""A column's meaning. In a wide layout it also says whose column it is: `points.s3`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

CODE = re.compile(r"([a-z_]+)(?:\.s([1-9]\d{0,2}))?(?:\.t([1-9]\d{0,2}))?(?:\.p([1-9]\d{0,2}))?")
NAMES = ("name", "first_name", "middle_name", "particle", "last_name", "second_last_name")


class Meaning(NamedTuple):
    field: str
    session: int = 0
    table: int = 0
    person: int = 0  # the seat, or the place among a team's players, from 1

    @classmethod
    def of(cls, code: str, seats: Sequence[str] = ()) -> "Meaning":
        if code.startswith("seat_") and code[5:] in seats:
            return cls("player", person=seats.index(code[5:]) + 1)
        if parts := CODE.fullmatch(code):
            return cls(parts[1], *(int(number or 0) for number in parts.groups()[1:]))
        return cls(code)

    @property
    def slot(self) -> tuple[int, int, int]:
        return self.session, self.table, self.person

    @property
    def code(self) -> str:
        marks = (f".{mark}{n}" for mark, n in zip("stp", self.slot, strict=True) if n)
        return self.field + "".join(marks)
