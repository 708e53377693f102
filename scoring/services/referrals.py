"""What someone typed is never thrown away: an entry that cannot be taken goes to the desk."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.messages import Breach
from scoring.models import Referral
from scoring.player_numbers import find_table, with_seats
from scoring.queries import table_now
from scoring.read_model import PlayerRecord, Record, TableRecord
from scoring.services.entries import Entry, take
from scoring.services.following import line_of
from scoring.services.hands import version_of
from tournament import history
from tournament.errors import Refused
from tournament.formatting import say
from tournament.ids import row_id
from tournament.models import Tournament
from tournament.rights import Actor, Right
from tournament.services.checks import place

# From phones that hold only a table's code.
MOST_FROM_A_TABLE = 100


def waiting_referrals(tournament: Tournament) -> QuerySet[Referral]:
    return Referral.objects.filter(tournament=tournament, settled_at=None)


def refer(
    tournament: Tournament, entry: Entry, refusal: Refused, *, by: Actor, settled: bool = False
) -> Referral:
    """`settled`: its sender has given way to what stands, so the desk need not look."""
    with history.change(tournament, by=by, needs=Right.ENTER, even_if_final=True) as change:
        where = {"session": entry["session"], "table": entry["table"]}
        earlier = Referral.objects.filter(tournament=tournament, **where)
        if by.table_id and earlier.count() >= MOST_FROM_A_TABLE:
            raise Refused("desk-full", _("The desk holds too much from this table. Go there."))
        referral = Referral(
            entry=dict(entry), code=refusal.code, why=refusal.message[:500], **where
        )
        referral.sent_by = by.name[:120]
        if settled:
            _settle(referral, by)
            text = gettext_noop("Session %(session)s, table %(table)s: set an entry aside.")
        else:
            referral.save()
            text = gettext_noop("Session %(session)s, table %(table)s: sent an entry to the desk.")
        change.say("refer", text, **where)
    return referral


def line_meant(table: TableRecord, entry: Entry) -> int:
    """The number that a waiting entry's line has now, or that it had on the phone."""
    number: int = entry["number"]
    return line_of(table, entry, number) or number


def take_referral(referral: Referral, *, by: Actor, beside: bool = False) -> None:
    """Enter it after all. A result replaces what stands on its line, so show that first.

    With `beside`, both happened, and it is put in before that one.
    """
    with history.change(referral, by=by, needs=Right.RULE) as change:
        if referral.settled_at:
            return
        entry: dict[str, Any] = referral.entry | {"known": None, "replaces": None}
        if entry["kind"] in ("result", "insert"):
            entry = _placed(referral, beside or entry["kind"] == "insert")
        _pass_on(referral, take(change.tournament, entry, by=by).hand)
        referral.taken = True
        _settle(referral, by)
        if change.phrase is None:
            _say_settled(change, referral)


def _pass_on(referral: Referral, hand: str) -> None:
    """Later entries that wait for the same place come after the hand that this one has become."""
    if not (hand and (follows := referral.entry.get("follows"))):
        return
    at_table = waiting_referrals(referral.tournament).filter(
        session=referral.session, table=referral.table, pk__gt=referral.pk
    )
    for later in at_table:
        if later.entry["kind"] == "insert" and later.entry.get("follows") == follows:
            later.entry = later.entry | {"follows": hand}
            later.save()


def _placed(referral: Referral, beside: bool) -> dict[str, Any]:
    table = find_table(referral.tournament, referral.session, referral.table)
    now = table_now(table)
    number = line_meant(now, referral.entry)
    earlier = waiting_referrals(referral.tournament).filter(**place(table), pk__lt=referral.pk)
    # The sheet may have become shorter. A phone's hands are still taken in their order.
    if not earlier.filter(entry__kind="result").exists():
        number = min(number, len(now.hands) + 1)
    there = now.hand(number)
    return {
        **place(table),
        "kind": "insert" if beside and there else "result",
        "number": number,
        "content": referral.entry["content"],
        "ids": referral.entry.get("ids", {}),
        "seen": there and version_of(table, there),
    }


def dismiss_referral(referral: Referral, *, by: Actor, reason: str = "") -> None:
    with history.change(
        referral, by=by, needs=Right.RULE, reason=reason, even_if_final=True
    ) as change:
        if not referral.settled_at:
            _settle(referral, by)
            _say_settled(change, referral)


def _settle(referral: Referral, by: Actor) -> None:
    referral.settled_by, referral.settled_at = by.name[:120], timezone.now()
    referral.save()


def _say_settled(change: history.Change, referral: Referral) -> None:
    text = gettext_noop("Session %(session)s, table %(table)s: settled an entry from a phone.")
    change.say("settle-referral", text, session=referral.session, table=referral.table)


def players_meant(record: Record, entry: Entry) -> dict[int, PlayerRecord]:
    """By the numbers that the phone knew, which a draw may have changed since."""
    players = dict(record.by_number)
    for number, local_id in entry.get("ids", {}).items():
        if player := record.players.get(row_id(record.tournament.id, local_id)):
            players[int(number)] = player
    return players


def describe_entry(record: Record, entry: Entry) -> str:
    """In the reader's language, with the players' names."""
    game, kind = record.game, entry["kind"]
    players = players_meant(record, entry).items()
    names = defaultdict(lambda: "?", {n: f"{p.name} ({p.number})" for n, p in players})
    facts = {"word": _(game.words.result), "number": entry.get("number")}
    if "content" in entry:
        facts["what"] = _describe_result(record, entry["content"], names)
    if kind == "seats":
        facts["names"] = ", ".join(names[number] if number else "–" for number in entry["players"])
    if kind == "totals":
        named = [names[number] if number else "–" for number in entry["players"]]
        facts |= {
            "word": _(game.words.totals.name),
            "what": describe_totals(named, entry["totals"]),
        }
    if foul := entry.get("foul"):
        offence = game.offences(record.rules).get(foul["offence"])
        details = {
            f"{facts['word']} %(n)s": foul.get("hand"),
            _("points: %(n)s"): foul.get("points"),
            _("table points: %(n)s"): foul.get("table_points"),
            _("minutes: %(n)s"): foul.get("minutes"),
            _("paid to %(n)s"): foul.get("victim") and names[foul["victim"]],
            "%(n)s": foul.get("note"),
        }
        what = [_(offence.name) if offence else foul["offence"]]
        what += [text % {"n": value} for text, value in details.items() if value]
        facts |= {"name": names[foul["player"]], "what": ", ".join(what)}
    sentences = {
        "result": _("%(word)s %(number)s: %(what)s"),
        "insert": _("Put in %(word)s %(number)s: %(what)s"),
        "remove": _("Remove %(word)s %(number)s"),
        "penalty": _("Penalty for %(name)s: %(what)s"),
        "cancel": _("Cancel a penalty"),
        "seats": _("Seats: %(names)s"),
        "totals": _("%(word)s: %(what)s"),
        "end": _("End the table"),
        "resume": _("Let play go on"),
    }
    return sentences[kind] % facts


def describe_totals(names: Sequence[str], points: Sequence[int]) -> str:
    return ", ".join(f"{name} {n}" for name, n in zip(names, points, strict=False)) or _("Nothing")


def _describe_result(record: Record, content: Entry, names: dict[int, str]) -> str:
    game = record.game
    # Any seats will do for a sentence, and its players may no longer have the ones they had.
    named = [n for name in game.seat_fields if type(n := content.get(name)) is int]
    try:
        result = game.check_result(with_seats(game, content, named), record.rules)
    except (Breach, Refused):
        return ", ".join(f"{name} {value}" for name, value in content.items() if value is not None)
    return say(game.describe(result, [*(names[n] for n in named), *["?"] * len(game.seats)]))
