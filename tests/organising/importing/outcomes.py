"""Imports a file into a small tournament, and tells what came of it as plain text."""

from dataclasses import dataclass, field

from organising.importing.report import BadFile
from scoring.read_model import record_of
from tests.organising.importing.helpers import load
from tournament.rights import CONSOLE
from tournament.services import tournaments

NAMES = [
    "Alba Finch",
    "Bruno Heron",
    "Carla Ibis",
    "Dario Jay",
    "Elke Kite",
    "Femke Lark",
    "Gaspar Moa",
    "Hanne Nene",
]
BEFORE = {
    "players": "number,first_name,last_name,team\n"
    + "".join(
        f"{n},{name.replace(' ', ',')},{'Red' if n < 5 else 'Blue'}\n"
        for n, name in enumerate(NAMES, 1)
    ),
    "seating": "session,table,E,S,W,N\n1,1,1,2,3,4\n1,2,5,6,7,8\n2,1,1,5,2,6\n2,2,3,7,4,8",
    "totals": "session,table,player,points\n1,1,1,60\n1,1,2,50\n1,1,3,-40\n1,1,4,-70",
    "withdrawn": "number,name,status\n3,Carla Ibis,withdrawn",
}
USUALLY_AFTER = {
    "players": (),
    "seating": ("players",),
    "totals": ("players", "seating"),
    "hands": ("players", "seating"),
    "penalties": ("players", "seating", "totals"),
}
# A case that is not refused must give one of these, or `stored`, so that no row is lost unseen.
COUNTED_BY = {
    "players": ("number", "name", "last_name", "country", "club", "ema_id", "status", "team"),
    "seating": ("seats",),
    "hands": ("hands",),
    "totals": ("totals",),
    "penalties": ("fouls",),
}
FIRST, BOTH = "1234 5678", "1234 5678 / 1526 3748"


@dataclass
class Case:
    kind: str
    file: object  # text, bytes, or a function that gives them
    right: dict  # see `outcome`; `says` is a piece of a warning or of the refusal
    after: tuple | None = None
    game: str = "mcr"
    choices: dict = field(default_factory=dict)


def case(kind, file, after=None, game="mcr", choices=None, **right):
    return Case(kind, file, right, after, game, choices or {})


def outcome(record, report):
    players = sorted(record.players.values(), key=lambda player: player.id)
    found = {
        name: "|".join(str(getattr(player, name)) for player in players)
        for name in ("number", "name", "last_name", "country", "club", "ema_id", "status")
    }
    found["team"] = "|".join(player.team.name if player.team else "" for player in players)
    number = {player.id: str(player.number) for player in players}
    found["seats"] = " / ".join(
        " ".join("".join(number.get(s.player, "-") for s in t.play.stints) for t in session.tables)
        for session in record.published
    )
    tables = [table for session in record.sessions for table in session.tables]
    found["totals"] = [table.play.signed.points for table in tables if table.play.signed]
    found["hands"] = sum(len(table.hands) for table in tables)
    found["fouls"] = [
        (number.get(p.foul.player), p.foul.session, p.foul.offence, p.foul.points, p.note)
        for p in record.penalties
    ]
    for row in record.standings:
        found[f"player_{row.player.number}"] = (row.table_points, row.points)
    found["refused"] = sorted({problem.row or 0 for problem in report.problems})
    found["warned"] = sorted({warning.row for warning in report.warnings if warning.row})
    return found


def stored(record, kind):
    """How many players, tables, hands, totals or penalties there are."""
    tables = [table for session in record.sessions for table in session.tables]
    return {
        "players": len(record.players),
        "seating": len(tables),
        "hands": sum(len(table.hands) for table in tables),
        "totals": sum(bool(table.play.signed) for table in tables),
        "penalties": len(record.penalties),
    }[kind]


def check(case):
    event = tournaments.create("event", sessions=2, game=case.game, by=CONSOLE)
    for name in USUALLY_AFTER[case.kind] if case.after is None else case.after:
        load(event, name.replace("withdrawn", "players"), BEFORE[name])
    revision = record_of(event).revision
    try:
        file = case.file() if callable(case.file) else case.file
        report = load(event, case.kind, file, **case.choices)
    except BadFile as refusal:
        report = refusal.report
    found, right = outcome(record_of(event), report), {"refused": [], **case.right}
    said = "\n".join(map(report.line, report.problems + report.warnings))
    if right["refused"]:
        assert record_of(event).revision == revision
    else:
        found["stored"] = stored(record_of(event), case.kind)
        assert right.keys() & {"stored", *COUNTED_BY[case.kind]}, f"stored={found['stored']}?"
    assert right.pop("says", "") in said
    assert {name: found.get(name) for name in right} == right, said
