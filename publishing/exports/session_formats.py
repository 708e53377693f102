"""The columns of the seating file that carry each session's format."""

from collections.abc import Callable

from games.groups import group_name
from publishing.exports.writers import Cell
from scoring.read_model import Record, SessionRecord
from tournament.ids import local_id_of


def columns(record: Record) -> list[str]:
    """Only those that are of use: none, if every session has the game's default method."""
    if all(session.method == record.game.methods[0].slug for session in record.published):
        return []
    names = (name for session in record.published for name in _values(record, session))
    return list(dict.fromkeys(names))


def cells(record: Record, session: SessionRecord) -> Callable[[int | None], list[Cell]]:
    """For the row of the player whose seat or bye it is."""
    names, shared = columns(record), _values(record, session)
    groups = enumerate(session.draw.get("groups", ()))
    group_of = {player: group_name(index) for index, group in groups for player in group}
    seed_of = {player: seed for seed, player in enumerate(session.draw.get("seeds", ()), 1)}

    def row(player: int | None) -> list[Cell]:
        local_id = player and local_id_of(player)
        own = shared | {"group": group_of.get(local_id), "seed": seed_of.get(local_id)}
        return [own.get(name) for name in names]

    return row


def _values(record: Record, session: SessionRecord) -> dict[str, Cell]:
    values: dict[str, Cell] = {"method": session.method}
    method = record.game.method(session.method)
    if method and method.finalists:
        values["finalists"] = session.finalists
    if method and method.carries:
        values["carry"] = session.carry
    if "seeds" in session.draw:
        values["seed"] = None
    for name in method.asks if method else ():
        value = getattr(session, name)
        if name == "groups":
            values["group"] = None  # their number follows from their names
        else:
            values[name] = ("yes" if value else "no") if isinstance(value, bool) else value
    return values
