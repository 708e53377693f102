"""A session's method and its settings, what they mean for later sessions, and how many they need.

Nothing is written here.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.game import SETTINGS, Method
from organising.seating.groups import drawn_already
from organising.seating.methods import SeatingMethods
from scoring.read_model import Record, SessionRecord
from tournament.errors import Refused
from tournament.formatting import some
from tournament.models import Session
from tournament.registry import hook

# By name. What is None or left out stays as it is.
Settings = Mapping[str, int | None]

USUAL_GROUPS, USUAL_ADVANCE = 2, 2


def format_of(session: Session | SessionRecord) -> dict[str, Any]:
    return {name: getattr(session, name) for name in ("method", "finalists", "carry", *SETTINGS)}


def choose(
    record: Record,
    session: SessionRecord,
    slug: str = "",
    finalists: int | None = None,
    carry: str = "",
    settings: Settings | None = None,
) -> SessionRecord:
    """The session with this method, and with just the details that the method asks for."""
    game = record.game
    if not (method := game.method(slug) if slug else _method(record, session)):
        message = _("There is no method “%(method)s”. Choose from: %(known)s.")
        known = ", ".join(method.slug for method in game.methods)
        raise Refused("unknown-method", message % {"method": slug, "known": known}, "method")
    if not method.finalists:
        finalists = 0
    elif finalists is None:
        finalists = _usual_finalists(record, session, method)
    else:
        _check_finalists(record, method, finalists)
    return replace(
        session,
        method=method.slug,
        finalists=finalists,
        carry=(carry or session.carry or Session.Carry.WHOLE) if method.carries else "",
        **_settings(record, session, method, settings or {}),
    )


def _method(record: Record, session: SessionRecord) -> Method:
    return record.game.method(session.method) or record.game.methods[0]


def _usual_finalists(record: Record, session: SessionRecord, method: Method) -> int:
    size, before = len(record.game.seats), record.sessions[: session.number - 1]
    earlier = [s for s in (*before, session) if s.method == method.slug and s.finalists]
    if earlier:
        return earlier[-1].finalists
    if before and (count := before[-1].going_on) >= (2 * size if method.leads_to else size):
        return count
    if method.carries:
        return 2 * size if method.leads_to else size
    # A knockout takes as many as the sessions that are left allow.
    stages = len(record.sessions) - session.number + 1
    return max(size, min(int(size**stages), len(record.active)))


def _check_finalists(record: Record, method: Method, finalists: int) -> None:
    size = len(record.game.seats)
    if finalists < size or (method.carries and finalists % size):
        message = _("The finalists must fill whole tables of %(size)s.") % {"size": size}
        raise Refused("finalists", message, "finalists")
    if method.leads_to and finalists < 2 * size:
        message = _("Semi-finals take at least %(players)s players.") % {"players": 2 * size}
        raise Refused("finalists", message, "finalists")


def _settings(
    record: Record, session: SessionRecord, method: Method, given: Settings
) -> dict[str, Any]:
    alike = [s for s in (session, *record.sessions) if s.method == method.slug]
    found = {name: getattr(alike[0], name) for name in method.asks if alike}
    asked = {name: given[name] for name in method.asks if given.get(name) is not None}
    if "groups" in method.asks and (asked or not found.get("groups")):
        if not found.get("groups"):
            found |= {"groups": USUAL_GROUPS, "advance": USUAL_ADVANCE, "runners_up": None}
        elif asked.keys() & {"groups", "advance"}:
            found["runners_up"] = None
        asked = _group_settings(record, method, found | asked)
        drawn = record.groups_in(other for other in record.sessions if other.started)
        if drawn and len(drawn) != asked["groups"]:
            raise drawn_already(len(drawn))
    return {**SETTINGS, **found, **asked}


def _group_settings(record: Record, method: Method, values: dict[str, Any]) -> dict[str, Any]:
    """Unless they are given, the runners-up are as many as fill the tables of a final."""
    size, groups, onward = len(record.game.seats), values["groups"], method.leads_to
    unit = size if (then := record.game.method(onward)) and then.carries else 1
    count = groups * values["advance"]
    count += -count % unit if values["runners_up"] is None else values["runners_up"]
    facts = {"count": count, "size": size, "players": len(record.active)}
    if count % unit or 0 < count < size:
        message = _("Those who go on must fill whole tables of %(size)s, and would be %(count)s.")
        raise Refused("going-on", message % facts, "runners_up")
    if count > len(record.active) >= groups * size:
        message = _("%(count)s would go on, but only %(players)s play.")
        raise Refused("going-on", message % facts, "advance")
    return values | {"advance": count // groups, "runners_up": count % groups}


def following(record: Record, chosen: SessionRecord) -> list[SessionRecord]:
    """The later sessions without a seating whose methods follow from this choice."""
    old = record.sessions[chosen.number - 1]
    was, new = _method(record, old), _method(record, chosen)
    later = [s for s in record.sessions[chosen.number :] if not s.tables]
    if not new.leads_to:
        spreads = was != new and (was.goes_on or new.goes_on)
        return [_like(chosen, s) for s in later if spreads and s.method == old.method]
    if any(s.method == new.slug for s in record.sessions[: chosen.number - 1]):
        if was != new or old.going_on == chosen.going_on:
            return []
    elif was == new and (old.groups, old.going_on) == (chosen.groups, chosen.going_on):
        return []
    own = {was.slug, *onward(record, was)}
    return _lay_out(record, chosen, [s for s in later if s.method in own])


def onward(record: Record, method: Method) -> Iterator[str]:
    """The methods that this one leads to, in turn."""
    while then := record.game.method(method.leads_to):
        yield (method := then).slug


def _lay_out(
    record: Record, chosen: SessionRecord, free: Sequence[SessionRecord]
) -> list[SessionRecord]:
    """Share the free sessions out: first what the method needs, then what it leads to."""
    taken = {session.number for session in free}
    kept = [chosen if s.number == chosen.number else s for s in record.sessions]
    kept = [session for session in kept if session.number not in taken]
    added = _completed(record, kept, after=chosen.number)[chosen.number :]
    wanted = [session for session in added if not session.id]
    if chosen.groups and _length(record, [chosen]) is None:
        # Groups that have no length of their own take the sessions that are left.
        wanted = [chosen] * (len(free) - len(wanted)) + wanted
    wanted += (wanted or [chosen])[-1:] * len(free)
    return [_like(model, session) for model, session in zip(wanted, free, strict=False)]


def moved_up(record: Record, idle: Collection[int]) -> list[SessionRecord]:
    """The sessions after the last that is seated, once the `idle` ones have given way."""
    last = max((session.number for session in record.sessions if session.tables), default=0)
    unseated = record.sessions[last:]
    kept = [s for s in record.sessions if s.number <= last or s.number not in idle]
    wanted = _completed(record, kept)[last:]
    wanted += wanted[-1:] * len(idle)
    return [replace(s, **format_of(model)) for model, s in zip(wanted, unseated, strict=False)]


def _like(model: SessionRecord, session: SessionRecord) -> SessionRecord:
    """How many take part is left open until the session is seated."""
    carry = session.carry if session.method == model.method else ""
    return replace(session, **format_of(replace(model, finalists=0, carry=carry)))


def _length(record: Record, sessions: Sequence[SessionRecord]) -> int | None:
    """How many sessions their method needs in all, if it knows."""
    own = hook(record.game, SeatingMethods)
    if own is None or (length := own.lengths.get(sessions[0].method)) is None:
        return None
    return length(record, [choose(record, sessions[0]), *sessions[1:]])


def _completed(
    record: Record, sessions: Sequence[SessionRecord], after: int = 0
) -> list[SessionRecord]:
    """With those that their methods lack, which have no id. What is seated is not pushed back."""
    found, index = list(sessions), max(after - 1, 0)
    while index < len(found):
        last, rest = found[index], found[index + 1 :]
        index += 1
        if any(session.tables or session.method == last.method for session in rest):
            continue
        found = _numbered(found)
        blank = replace(last, id=0, tables=(), byes=(), draw={}, started_at=None)
        alike = [session for session in found if session.method == last.method]
        needed = _length(replace(record, sessions=tuple(found)), alike) or 0
        more = [blank] * (needed - len(alike))
        found[index:index] = more
        index += len(more)
        if (then := _next_method(record, last)) and not any(
            _method(record, session).finalists for session in rest
        ):
            found.append(replace(blank, method=then.slug, finalists=0, carry="", **SETTINGS))
    return _numbered(found)


def _numbered(sessions: Sequence[SessionRecord]) -> list[SessionRecord]:
    return [replace(session, number=number) for number, session in enumerate(sessions, 1)]


def _next_method(record: Record, session: SessionRecord) -> Method | None:
    then = record.game.method(_method(record, session).leads_to)
    if then is None or not session.groups:
        return then
    if then.leads_to and session.going_on <= len(record.game.seats):
        then = record.game.method(then.leads_to)  # one table needs no semi-finals
    return then if session.going_on else None


@dataclass(frozen=True)
class Shortfall:
    sessions: list[SessionRecord]  # all of them, as the format needs them
    methods: list[Method]  # of each that is lacking

    @property
    def count(self) -> int:
        return len(self.methods)

    @property
    def sentence(self) -> str:
        text = ngettext(
            "The format needs %(count)s more session (%(methods)s).",
            "The format needs %(count)s more sessions (%(methods)s).",
            self.count,
        )
        names = dict.fromkeys(_(method.name) for method in self.methods)
        return text % {"count": self.count, "methods": some(names)}

    @property
    def offer(self) -> str:
        text = ngettext("Add %(count)s session", "Add %(count)s sessions", self.count)
        return text % {"count": self.count}


def shortfall(record: Record) -> Shortfall | None:
    """The sessions that the tournament lacks to play its format to the end."""
    sessions = _completed(record, record.sessions)
    methods = [_method(record, session) for session in sessions if not session.id]
    return Shortfall(sessions, methods) if methods else None


def unplayed(record: Record) -> int:
    """How many sessions the format has yet to play, whether the tournament has them or not."""
    short = shortfall(record)
    waiting = [s for s in record.sessions if not (s.started or needless(record, s))]
    return len(waiting) + (short.count if short else 0)


def needless(record: Record, session: SessionRecord) -> bool:
    """Whether a knockout or a group stage has ended before this session of it."""
    alike = [other for other in record.sessions if other.method == session.method]
    ends = session.groups or _method(record, session).finalists
    if session.tables or not (ends and alike[0].tables):
        return False
    needed = _length(record, alike)
    return needed is not None and len(alike) > needed and session.number >= alike[needed].number
