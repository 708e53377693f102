"""Where a tournament stands, and what its organiser should do next."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from organising.seating import ties
from organising.seating.formats import needless, shortfall
from organising.seating.misfits import unseated_qualifiers
from organising.seating.state import State
from scoring.read_model import Record
from scoring.read_model.records import PlayerRecord, SessionRecord
from scoring.services.finals import obstacles
from tournament.formatting import one_or_several, some


@dataclass(frozen=True)
class Button:
    label: str
    route: str
    parts: tuple[object, ...] = ()  # of the route, after the slug
    post: bool = False
    sessions: tuple[int, ...] = ()  # sent with it, in the form or in the address


@dataclass(frozen=True)
class Step:
    code: str
    title: str
    text: str
    buttons: tuple[Button, ...]  # the one to press comes first
    session: SessionRecord | None = None
    note: str = ""  # what to know before pressing


# Added by the packages above. Before play, the first step that one of these returns comes first.
PREPARING: list[Callable[[Record], Step | None]] = []


def gone_from(record: Record, session: SessionRecord) -> list[PlayerRecord]:
    """Those who have left the tournament, and still have a seat or a bye."""
    placed = {*session.table_of, *session.byes}
    return [
        player
        for player in record.players.values()
        if player.id in placed
        and (player.status == "withdrawn" or player.id in record.disqualified)
    ]


def unseated(record: Record, session: SessionRecord) -> list[PlayerRecord]:
    stood_in = {s.for_player for table in session.tables for s in table.play.stints}
    placed = {*session.table_of, *session.byes, *stood_in}
    return [player for player in record.active if player.id not in placed]


def next_step(record: Record) -> Step:
    if record.tournament.final or (
        record.published and all(s.finished and s.state != "running" for s in record.sessions)
    ):
        return _closing(record)
    if running := next((s for s in record.sessions if s.state == "running"), None):
        return _running(running)
    coming = next((s for s in record.sessions if not s.started), None)
    if unfinished := next((s for s in record.sessions if s.started and not s.finished), None):
        return _collecting(record, unfinished)
    if coming is None or all(needless(record, s) for s in record.sessions[coming.number - 1 :]):
        return _closing(record)
    if any(session.started for session in record.sessions):
        return session_step(record, coming)
    return _opening(record, coming)


def qualifiers_first(step: Step, state: State) -> Step:
    """Before a knockout or a final is seated or started, it must be clear who is in it."""
    if (session := step.session) is None or step.code not in ("seat", "publish", "start"):
        return step
    n, number = {"session": session.number}, (session.number,)
    if missing := unseated_qualifiers(state, session):
        text = _("Qualified, but without a seat: %(names)s.") % {"names": some(missing)}
        buttons = (
            Button(_("Repair the seating"), "seating-repair"),
            Button(_("Change single seats"), "run-session", number),
        )
        return Step("unseated", _("Repair session %(session)s") % n, text, buttons, session)
    if session.finalists and session in state.outdated():
        text = _("The standings have changed, so other players may have qualified.")
        look = Button(_("See who would move"), "seating-rerank", number)
        title = _("Check who plays in session %(session)s") % n
        return Step("rerank", title, text, (look, step.buttons[0]), session)
    if session.number > 1 and (level := ties.undecided(state, session)):
        text = _("Level for the last places that go on, and not yet decided: %(names)s.")
        decide = Button(_("Decide the tie"), "seating-session", number)
        ways = (decide, step.buttons[0])
        return Step("tie", _("Who goes on?"), text % {"names": some(level)}, ways, session)
    return step


def _opening(record: Record, first: SessionRecord) -> Step:
    for ask in PREPARING:
        if earlier := ask(record):
            return earlier
    if len(record.active) < len(record.game.seats) and not first.tables:
        buttons = (
            Button(_("Upload or paste a list"), "import"),
            Button(_("Type names"), "add-player"),
        )
        text = _("Bring the list that you have: a spreadsheet, or just the names.")
        return Step("players", _("Add the players"), text, buttons)
    step = session_step(record, first)
    awaited = [player for player in record.active if not player.checked_in]
    check_in = Button(_("Check players in"), "check-in")
    if awaited and len(awaited) < len(record.active):
        text = _("Not here yet: %(names)s.") % {"names": some(awaited)}
        missing = Button(_("Who is missing?"), "absent")
        ways = (check_in, missing, step.buttons[0])
        return Step("check-in", _("Finish the check-in"), text, ways)
    return replace(step, buttons=(*step.buttons, check_in)) if awaited else step


def session_step(record: Record, session: SessionRecord) -> Step:
    """For a session whose clock has not run."""
    n, number = {"session": session.number}, (session.number,)
    if not session.tables:
        method = record.game.method(session.method)
        button = Button(_("Make the seating"), "seating")
        text = _(method.description) if method else ""
        return Step("seat", _("Seat session %(session)s") % n, text, (button,), session)
    if not session.started and (gone := gone_from(record, session)):
        text = _("It still seats players who have left: %(names)s.") % {"names": some(gone)}
        buttons = (
            Button(_("Repair the seating"), "seating-repair"),
            Button(_("Change single seats"), "run-session", number),
        )
        return Step("repair", _("Repair session %(session)s") % n, text, buttons, session)
    if session.draft:
        text = _("The seating is a draft. Players see it once it is published.")
        ways = (
            *_publish_all(record),
            Button(_("Publish session %(session)s") % n, "publish-session", number, post=True),
            Button(_("Look at the draft"), "seating-session", number),
        )
        return Step("publish", _("Publish session %(session)s") % n, text, ways, session)
    text = _("The seating is published. Start the clock when everyone sits.")
    to_start = (
        Button(_("Start session %(session)s") % n, "start-session", number, post=True),
        Button(_("Print the seating"), "print", ("seating",), sessions=number),
        Button(_("Print the sheets"), "printouts"),
    )
    return Step("start", _("Session %(session)s is ready") % n, text, to_start, session)


def _publish_all(record: Record) -> tuple[Button, ...]:
    """Players' cards hold published sessions only, so a whole schedule goes out together."""
    drafts = tuple(s.number for s in record.sessions if s.draft and s.tables)
    if len(drafts) < 2 or record.published:
        return ()
    label = ngettext("Publish %(drafts)s draft", "Publish %(drafts)s drafts", len(drafts))
    return (Button(label % {"drafts": len(drafts)}, "seating-publish", post=True, sessions=drafts),)


def _open_tables(session: SessionRecord) -> str:
    waiting = [table.number for table in session.tables if not table.finished]
    text = ngettext(
        "Table %(tables)s is still open.",
        "Tables %(tables)s are still open.",
        one_or_several(waiting),
    )
    return text % {"tables": some(waiting, 12)} if waiting else _("Every table has finished.")


def _running(session: SessionRecord) -> Step:
    n, number = {"session": session.number}, (session.number,)
    end = Button(_("End session %(session)s") % n, "end-session", number, post=True)
    pause = Button(_("Pause"), "pause-session", number, post=True)
    hall = Button(_("Watch the tables"), "hall")
    tables = Button(_("Seats and extra time"), "run-session", number)
    title, buttons = _("Session %(session)s is running"), [hall, tables, pause, end]
    if session.paused_at:
        resume = Button(_("Resume"), "resume-session", number, post=True)
        title, buttons = _("Session %(session)s is paused"), [resume, tables, end]
    if session.finished:
        buttons = [end]
    return Step("running", title % n, _open_tables(session), tuple(buttons), session)


def _collecting(record: Record, session: SessionRecord) -> Step:
    # Not `started`: one hand entered there by mistake must not pass a session over.
    later = record.sessions[session.number :]
    coming = next((s for s in later if s.started_at is None and not s.finished), None)
    buttons = [
        Button(_("Enter sheets at the desk"), "desk", sessions=(session.number,)),
        Button(_("See the tables"), "run-session", (session.number,)),
    ]
    if session.started_at is None:
        buttons.append(session_step(record, session).buttons[0])
    elif coming and coming.tables:
        buttons.append(session_step(record, coming).buttons[0])
    title = _("Collect the results of session %(session)s") % {"session": session.number}
    return Step("collect", title, _open_tables(session), tuple(buttons), session)


def _closing(record: Record) -> Step:
    final = Button(_("Make it final"), "final")
    if not (record.tournament.final or record.tournament.prizes) and (short := shortfall(record)):
        add = Button(short.offer, "seating-add-sessions", post=True)
        stop = Button(_("Stop here instead"), "final")
        return Step("add-sessions", _("There is more to play"), short.sentence, (add, stop))
    if not record.tournament.final and (found := obstacles(record)):
        buttons = Button(_("See what is open"), "final"), Button(_("See the rulings"), "rulings")
        return Step("settle", _("Settle what is open"), found[0], buttons)
    if record.waiting:
        text = _("An entry from a phone arrived after the tournament was made final.")
        return Step("settle", _("Settle what is open"), text, (Button(_("Desk"), "desk"),))
    prizes = Button(_("Prize-giving"), "screen-controls")
    if record.tournament.prizes:
        text = _("The screen shows the places one by one as you call them, from the last prize up.")
        return Step("prizes", _("Prize-giving"), text, (prizes,))
    if record.tournament.hidden_from is not None:
        text = _("The last results are hidden. Call the places one by one, or reveal all at once.")
        reveal = Button(_("Reveal all results"), "reveal", post=True)
        ways = (prizes, reveal) if record.tournament.final else (prizes, reveal, final)
        return Step("reveal", _("Reveal the results"), text, ways)
    if not record.tournament.final:
        text = _("Every table has finished. Making the tournament final freezes the standings.")
        return Step("final", _("Close the tournament"), text, (final,))
    if not all(prize.published for prize in record.prizes):
        text = _("Print the diplomas. Then call the winners on the screen, or publish them.")
        return Step(
            "prizes", _("Prize-giving"), text, (prizes, Button(_("Prizes"), "manage-prizes"))
        )
    text = _("The standings are final. Print them, and send off the results.")
    last = Button(_("Results and reports"), "exports"), Button(_("Printouts"), "printouts")
    return Step("done", _("The tournament is over"), text, last)
