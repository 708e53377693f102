"""A finding as a page shows it: its words, where it is mended, and whether it may stand."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.urls import reverse

from games.integrity import Finding
from scoring.integrity import wording
from scoring.integrity.findings import key_of
from scoring.read_model import Record

# Mended on the session's page, though they are about one table.
_ABOUT_SEATS = {"empty-chairs", "played-in-draft", "out-of-session", "handed-over-after-play"}


@dataclass(frozen=True)
class Notice:
    record: Record
    finding: Finding

    @property
    def key(self) -> str:
        return key_of(self.finding)

    @property
    def cause(self) -> str:
        return wording.cause(self.record, self.finding)

    @property
    def sentence(self) -> str:
        return wording.sentence(self.record, self.finding)

    @property
    def may_stand(self) -> bool:
        return self.finding.query and self.finding.rule.may_stand

    @property
    def url(self) -> str:
        slug, finding = self.record.tournament.slug, self.finding
        if finding.table and finding.code not in _ABOUT_SEATS:
            return reverse("desk-sheet", args=[slug, finding.session, finding.table])
        if finding.code == "penalty-without-seat":
            return reverse("rulings", args=[slug])
        if finding.code == "unranked-played":
            player = self.record.players[finding.case.player or 0]
            return reverse("player-details", args=[slug, player.number])
        if finding.session:
            return reverse("run-session", args=[slug, finding.session])
        routes = {"waiting-without-table": "desk", "final-otherwise": "final"}
        return reverse(routes.get(finding.code, "sessions"), args=[slug])


def notices(record: Record, findings: Iterable[Finding]) -> list[Notice]:
    return [Notice(record, finding) for finding in findings]
