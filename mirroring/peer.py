"""The other site, as this one asks it things."""

import io
from dataclasses import dataclass
from typing import Any

from django.utils.crypto import salted_hmac

from mirroring import applying, packing, protocol, transport
from mirroring.addresses import own_name
from mirroring.protocol import Json
from tournament.errors import Refused
from tournament.models import Tournament


class TakenOver(Refused):
    """The other site knows of a later term than this one's."""

    status = 409

    def __init__(self, message: str, past_terms: list[Json]) -> None:
        super().__init__("superseded", message)
        self.past_terms = past_terms


@dataclass(frozen=True)
class Peer:
    url: str
    code: str
    slug: str

    def position(self, tournament: Tournament, *, differs: bool = False) -> Json:
        answer = self._ask(
            "ask",
            tournament,
            made_ms=packing.made_ms(tournament),
            mark="" if differs else tournament.mark,
            taken_ms=tournament.past_terms[-1]["changed_ms"] if tournament.past_terms else 0,
        )
        return self._read(protocol.Position, answer)

    def send(
        self, tournament: Tournament, batch: bytes, *, hand_over: bool, long: bool, **head: int
    ) -> Json:
        """Returns the copy's new position."""
        answer = self._ask(
            "hand-over" if hand_over else "send", tournament, batch, long=long, **head
        )
        return self._read(protocol.Position, answer)

    def checksum(self, tournament: Tournament) -> str:
        """The copy's, or "" unless it is at this very version."""
        told = self._read(protocol.Summed, self._ask("sum", tournament, long=True))
        return str(told["checksum"]) if told["mark"] == tournament.mark else ""

    def fetch(self, *, take: bool) -> applying.Batch:
        """The whole tournament. With `take`, the other site has stopped writing."""
        answer = self._ask("take" if take else "look", None, long=True)
        batch = applying.read(io.BytesIO(answer))
        if not (batch.whole and batch.others["checksum"]):
            raise transport.not_windround(self.url)
        return batch

    def has_among(self, tournament: Tournament, keys: list[str]) -> set[str]:
        answer = self._ask("compare", tournament, keys=keys)
        return set(self._read(protocol.Compared, answer)["keys"])

    def _ask(
        self,
        do: str,
        tournament: Tournament | None,
        file: bytes = b"",
        *,
        long: bool = False,
        **more: Any,
    ) -> bytes:
        head = protocol.release() | {
            "do": do,
            "slug": self.slug,
            "sender": salted_hmac("mirror", self.slug, algorithm="sha256").hexdigest()[:32],
            "site": own_name(),
            "term": tournament.term if tournament else 0,
            "revision": tournament.revision if tournament else 0,
        }
        try:
            return transport.post(self.url, self.code, head | more, file, long=long)
        except transport.Declined as declined:
            if declined.code != "superseded":
                raise
            told = self._read(protocol.Superseded, declined.body)
            raise TakenOver(declined.message, told["past_terms"]) from declined

    def _read(self, shape: Any, answer: bytes | Json) -> Json:
        try:
            told = transport.as_json(answer) if isinstance(answer, bytes) else answer
            return protocol.checked(shape, told)
        except Refused:
            raise transport.not_windround(self.url) from None
