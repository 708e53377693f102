"""Which changes can be undone while a tournament is final: those that move no figure."""

from tournament.models import Entry
from tournament.models.entry import changed_fields
from tournament.rights import Actor, Right

PLAYER_DETAILS = {"name", "first_name", "last_name", "country", "club", "ema_id", "tags"}
_ANY = {
    "tournament.prizecall", "tournament.prizecategory", "tournament.prizedecision",
    "tournament.announcement", "tournament.staff", "publishing.logo",
}  # fmt: skip
_FIELDS = {
    "tournament.tournament": {
        "name", "first_day", "last_day", "venue", "city", "country", "time_zone", "private",
        "qualifying", "self_scoring", "second_check", "public_address",
        "prizes", "revealed_from", "hidden_from", "prize_ties", "one_prize",
    },
    "tournament.player": PLAYER_DETAILS,
    # These two move with the time zone.
    "tournament.session": {"planned_at"},
    "tournament.break": {"starts_at"},
    "registration.registration": {"paid", *PLAYER_DETAILS},
    "registration.signup": {"keep_days", "back_up_addresses"},
}  # fmt: skip

_NEVER_UNDONE = ("create", "renew-code", "anonymous")
# These make players, seats or results, and their rows may take a second to load.
_BULK = ("import", "demo", "copy", "add-players", "seat-session", "repair")


def undoable_when_final(entry: Entry) -> bool:
    """Making it final is such a change too."""
    edits = [(label, changed_fields(before, after)) for label, _id, before, after in entry.rows]
    return any("final_standings" in changed for _label, changed in edits) or all(
        label in _ANY or changed <= _FIELDS.get(label, set()) for label, changed in edits
    )


def offers_undo(entry: Entry, to: Actor) -> bool:
    """Whether to show an Undo button. Later changes may still stand in the way."""
    tournament = entry.tournament
    if tournament.run_at or entry.action in _NEVER_UNDONE or not to.may(Right(entry.needs)):
        return False
    return not tournament.final or (entry.action not in _BULK and undoable_when_final(entry))
