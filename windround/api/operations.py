"""All that is said of one method at one address. The view and the description both follow it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tournament.rights import Right
from windround.api.calls import Call
from windround.api.paging import Paging

Handler = Callable[[Call], Any]


@dataclass(frozen=True)
class Operation:
    handler: Handler  # its name and docstring are the operation's
    topic: str
    method: str
    address: str
    needs: Right | None  # None: no token. Outside a tournament, any other asks for an account's.
    gives: Any = None  # the shape of the answer, or of each item where `takes` is a Paging
    takes: Any = None  # the shape of the body, or of a GET's query
    status: int = 200
    refusals: tuple[int, ...] = ()  # beyond the usual ones
    media: tuple[str, ...] = ()  # it answers with a file of one of these types
    upload: bool = False  # its body is a form with a file
    versioned: bool = False  # it has an ETag, and a write heeds If-Match
    # No Idempotency-Key. For slow work, which must not hold the tournament's lock as a receipt
    # does, and for answers that must not be stored.
    unkeyed: bool = False

    @property
    def name(self) -> str:
        return self.handler.__name__

    @property
    def writes(self) -> bool:
        return self.method != "GET"

    @property
    def inside(self) -> bool:
        return "<slug:slug>" in self.address

    @property
    def keyed(self) -> bool:
        return self.writes and self.inside and not self.unkeyed

    @property
    def paged(self) -> bool:
        return self.takes is not None and issubclass(self.takes, Paging)

    @property
    def success(self) -> int:
        return self.status if self.gives or self.media else 204
