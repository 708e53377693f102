"""Stage 4: what a file says twice must agree. Each check notes on the row what does not."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from games.table import Stint
from organising.importing.directory import clash, label, resembles
from organising.importing.parsers import cells
from organising.importing.parsers.cells import quoted
from organising.importing.parsers.headers import key, tokens
from organising.importing.parsers.layouts import PEOPLE
from organising.importing.stages.contents import wind
from scoring.read_model import PlayerRecord, TableRecord
from tournament.formatting import figure
from tournament.names import Name, joined

if TYPE_CHECKING:
    from organising.importing.rows import Row, Source


def number_and_name(row: "Row", source: "Source") -> None:
    """Leaves one cell for each person of the row, from all the columns that name them."""
    for role in PEOPLE:
        said = [row.cells.get(name, "") for name in (role, f"{role}_check")]
        said = [cell for cell in said if not cells.is_blank(cell)]
        if role == "player":
            said = _with_parts(said, row.cells, source)
        if not said:
            continue
        number = next(filter(cells.is_whole, said), "")
        row.cells[role] = number or said[0]
        if not (player := source.players.get(number)):
            continue
        for name in (cell for cell in said if not cells.is_whole(cell)):
            others = source.players.named(name)
            if player in others or source.players.get(source.chosen(name)) is player:
                continue
            if others:
                row.refuse(clash(player, name))
            elif not resembles(name, player):
                text = _("%(name)s is not the name of %(player)s. The number was followed.")
                row.warn(text, name=quoted(name), player=label(player))


def _with_parts(said: list[str], row: Mapping[str, str], source: "Source") -> list[str]:
    first, last = row.get("first_name", ""), row.get("last_name", "")
    names = [cell for cell in said if not cells.is_whole(cell)]
    if first and last:
        return [*said, joined(first, last)]
    if (first or last) and names and not source.players.named(names[0]):
        # Beside "Prénom", "Nom" is the other half.
        return [f"{first or last} {cell}" if cell == names[0] else cell for cell in said]
    return said


def name_and_parts(row: "Row", fields: dict[str, str]) -> None:
    """A form's `Name` is whoever filled it in, and the entrant is in the questions after it."""
    name = Name(*(fields.get(part, "") for part in Name._fields))
    # Our own exports may hold two names that differ, and they must come back as they were.
    if not all(name) or name.transliterated or row.title("first_name") == "first_name":
        return
    if name.conflicting and set(tokens(name.name)).isdisjoint(tokens(" ".join(name.parts))):
        fields["name"] = ""
        text = _("“%(name)s” does not match “%(parts)s”. The player is called %(taken)s.")
        row.warn(text, name=name.name, parts=joined(*name.parts), taken=joined(*name.parts))


def player_and_team(row: "Row", player: PlayerRecord) -> None:
    team = row.cells.get("team", "")
    if not cells.is_nobodys(team) and key(team) != key(player.team.name if player.team else ""):
        text = _("%(name)s is not in the team %(team)s. Mend one of them.")
        row.refuse(text, name=label(player), team=quoted(team))


def seat_and_seating(row: "Row", stint: Stint, source: "Source") -> None:
    ours = source.record.game.all_seats[stint.seat].code
    if (theirs := wind(row.cells.get("seat", ""))) not in ("", "O", ours):
        text = _("%(name)s has seat %(theirs)s here, but %(ours)s in the seating, which stays.")
        row.warn(text, name=source.name(stint.player), theirs=theirs, ours=ours)


def points_and_table_points(rows: Mapping[int, "Row"], now: TableRecord, source: "Source") -> None:
    """Table points are never stored, but a file that has them is a check on ours."""
    ours = {line.player: line.table_points for line in now.outcome.lines}
    for player, row in rows.items():
        try:
            theirs = cells.fraction(row.cells.get("table_points", ""))
        except cells.BadCell:
            continue
        if abs(theirs - ours[player]) > Fraction(1, 20):
            text = _(
                "the file gives %(name)s %(theirs)s table points, but the points earn %(ours)s."
            )
            row.warn(
                text, name=source.name(player), theirs=figure(theirs), ours=figure(ours[player])
            )


def points_and_total(line: Sequence["Row"]) -> None:
    """`line` is all that one of the file's rows gave: a player's sessions, or one of them."""

    def figures(name: str) -> list[int]:
        found = (row.cells.get(name, "") for row in line)
        return [cells.whole(cell) for cell in found if cells.is_whole(cell)]

    row, points, penalties = line[0], sum(figures("points")), figures("penalty")
    sums = points, points + sum(penalties), points - sum(map(abs, penalties))
    if (total := figures("total")) and total[0] not in sums:
        text = _("%(column)s is %(total)s, but the row adds up to %(sum)s, and that was imported.")
        row.warn(text, column=quoted(row.title("total")), total=total[0], sum=sums[2])
