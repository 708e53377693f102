"""Players and teams who may be on the list twice."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from organising.importing.parsers.headers import key
from organising.importing.report import Remark
from scoring.read_model import Record

# One letter's difference says little about a shorter name.
SHORTEST_FOR_SLIPS = 8
LONGEST_FOR_SLIPS = 40


def marks_of(name: str, ema_id: str) -> Iterator[str]:
    """Two people who share a mark are alike. Marks keep the search linear."""
    if ema_id:
        yield f"ema {ema_id}"
    yield "".join(sorted(map(key, name.replace(",", " ").split()))) or name
    plain = key(name)
    yield plain or name
    if SHORTEST_FOR_SLIPS <= len(plain) <= LONGEST_FOR_SLIPS and plain.isalpha():
        yield from (plain[:at] + plain[at + 1 :] for at in range(len(plain)))


def find_doubles(
    record: Record, entered: Sequence[tuple[int, int, Mapping[str, Any]]]
) -> Iterator[Remark]:
    """`entered` holds the row, number and fields of each new or changed player."""
    seen: dict[str, str] = {}
    numbers = {number for _row, number, _fields in entered}
    for player in record.players.values():
        if player.number not in numbers:
            marks = marks_of(player.name, player.ema_id)
            seen |= dict.fromkeys(marks, f"{player.name} ({player.number})")
    teams = {key(team.name): team.name for team in record.teams.values()}
    spellings = {team.name for team in record.teams.values()}
    for row, number, fields in entered:
        own = list(marks_of(fields["name"], fields.get("ema_id", "")))
        label = f"{fields['name']} ({number})"
        if shared := next((mark for mark in own if mark in seen), None):
            if shared.startswith("ema "):
                text = _("%(name)s has the same EMA number as %(other)s.")
            else:
                text = _("%(name)s may be the same person as %(other)s.")
            yield Remark(row, text % {"name": label, "other": seen[shared]})
        seen |= dict.fromkeys(own, label)
        if (team := fields.get("team")) and team not in spellings:
            spellings.add(team)
            if (other := teams.setdefault(key(team) or team, team)) != team:
                text = _("the team “%(name)s” may be the same as “%(other)s”.")
                yield Remark(row, text % {"name": team, "other": other})
