"""The groups and who goes on from them, and what a table plays for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.groups import group_name
from scoring.read_model import Record, Row, SessionRecord, TableRecord
from tournament.formatting import some
from tournament.ids import local_id_of


class Line(NamedTuple):
    row: Row
    goes_on: bool


class Group(NamedTuple):
    name: str
    lines: Sequence[Line]

    @property
    def title(self) -> str:
        return group_title(self.name)


@dataclass(frozen=True)
class GroupStage:
    groups: Sequence[Group]
    rule: str  # who goes on
    begun: bool  # a table has finished
    settled: bool  # those who go on have their seats
    # Where the tables do not explain who goes on: an open tie, or a late correction.
    discrepancy: str


def group_title(name: str) -> str:
    return _("Group %(name)s") % {"name": name}


def group_stage(record: Record, after: int | None = None) -> GroupStage | None:
    """None until a group session is published."""
    if not (tables := record.group_tables(after)):
        return None
    last = [s for s in record.published if s.groups and s.number <= (after or s.number)][-1]
    cut = next((s for s in record.sessions[last.number :] if not s.groups), None)
    count = (cut and cut.finalists) or last.going_on
    begun = any(row.played for table in tables for row in table.rows)
    due = record.seeding(last.number + 1)[:count] if begun else []
    seated = _qualified(record, cut) if cut and after is None else []
    going_on = set(seated or due)
    groups = [
        Group(name, [Line(row, row.player.id in going_on) for row in rows]) for name, rows in tables
    ]
    discrepancy = ""
    # Tables that lack results, or whose results are hidden, say nothing about who is due.
    if all(s.finished and s.number <= last.number for s in record.sessions if s.groups):
        if cut and seated:
            discrepancy = _discrepancy(record, cut, due, seated)
        else:
            discrepancy = _undecided(record, last.number + 1, count)
    return GroupStage(groups, _rule(count, len(groups)), begun, bool(seated), discrepancy)


def _qualified(record: Record, session: SessionRecord) -> list[int]:
    if session.draft or not session.finalists:
        return []
    tables = (t for t in session.tables if not session.carry or _in_final(record, session, t))
    players = [s.for_player or s.player for table in tables for s in table.play.stints]
    return [player for player in (*players, *(() if session.carry else session.byes)) if player]


def _undecided(record: Record, session: int, count: int) -> str:
    decided = record.tie_decision(session, "ahead") | record.tie_decision(session, "behind")
    level = {p for tie in record.ties(session, count) if not tie <= decided for p in tie}
    names = [player for player in record.active if player.id in level]
    text = _("Level for the last places that go on, and not yet decided: %(names)s.")
    return text % {"names": some(names)} if names else ""


def _discrepancy(
    record: Record, cut: SessionRecord, due: Sequence[int], seated: Sequence[int]
) -> str:
    # Somebody who went on and has left since does not count against whoever is next.
    left = len(set(seated) - {player.id for player in record.active})
    # Nor has anybody a claim who lost a tie, as in a play-off.
    ties = record.ties(cut.number, len(due))
    lost = {p for tie in ties if len(tie & {*seated}) >= len(tie & {*due}) for p in tie}
    out = [record.players[p] for p in due[: len(due) - left] if p not in {*seated, *lost}]
    if not (out and seated):
        return ""
    text = _("By these tables, %(names)s would have gone on. The seating that was played stands.")
    if not cut.started:
        text = _("By these tables, %(names)s would go on. The seating may still change.")
    return text % {"names": some(out)}


def _rule(count: int, groups: int) -> str:
    each, more = divmod(count, groups)
    facts = {"each": each, "more": more, "place": each + 1}
    sentences = []
    if each:
        text = ngettext(
            "The best %(each)s of each group goes on.",
            "The best %(each)s of each group go on.",
            each,
        )
        sentences.append(text % facts)
    if more:
        text = ngettext(
            "Of those in place %(place)s, the best %(more)s goes on, by average a session played.",
            "Of those in place %(place)s, the best %(more)s go on, by average a session played.",
            more,
        )
        sentences.append(text % facts)
    return " ".join(sentences)


def order_note(record: Record, after: int | None = None) -> str:
    """Why the standings may not follow the totals."""
    if not record.reckoned(after).by_groups:
        return ""
    return _("Places in the groups come before totals, and equal places go by average a session.")


def _in_final(record: Record, session: SessionRecord, table: TableRecord) -> bool:
    return bool(session.carry) and table.number * len(record.game.seats) <= session.finalists


def stage_at(record: Record, table: TableRecord) -> str:
    """Such as "Group B" or "Final". Empty at an ordinary table."""
    if (session := record.session(table.session)) is None:
        return ""
    if _in_final(record, session, table):
        method = record.game.method(session.method)
        return _("Semi-final") if method and method.leads_to else _("Final")
    there = {local_id_of(p) for s in table.play.stints if (p := s.for_player or s.player)}
    for index, group in enumerate(session.draw.get("groups", ())):
        if not there.isdisjoint(group):
            return group_title(group_name(index))
    return ""
