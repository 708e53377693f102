"""What a search must reach, or its passing says little."""

from tests.stateful.model.facts import MCR

IN_ANY_GAME = {
    "enter a hand",
    "correct a hand",
    "put in a hand",
    "remove a hand",
    "retype a sheet with a hand more",
    "retype a sheet with a hand less",
    "import hands",
    "import penalties",
    "give a penalty",
    "cancel a penalty",
    "confirm a table",
    "reopen a table",
    "decide a protest",
    "leave a query",
    "take back a bye",
    "unpublish",
    "clear a seating",
    "hand a seat over",
    "move a hand-over",
    "take back a hand-over",
    "return to a seat",
    "mend seats",
    "withdraw",
    "end a session",
    "remove a session",
    "change the rulebook",
    "make final",
    "reopen the tournament",
    "undo",
    "undo out of turn",
    "undo an undo out of turn",
    "send a hand",
    "send an entry to the desk",
    "take a referral",
    "clash: both_mine_first",
    "enter totals",
    "rule on totals",
    "import totals",
    "let the hands count",
    "query: totals-differ",
    "query: waiting",
    "query: upheld",
    "refused: both a seat and a bye",
    "refused: two sessions run",
    "refused: published with no tables",
    "refused: a gap in the sessions",
    "refused: a confirmed table has other figures",
}
IN_MAHJONG = {
    "void a win",
    "void the last win",
    "let a win stand",
    "cancel a void",
    "play on after a void win",
    "query: two-results",
    "query: share-unknown",
    "refused: a dead hand is paid",
    "refused: a result names an empty chair",
}


def wanted(game):
    return IN_ANY_GAME | (
        IN_MAHJONG if game == MCR else {"query: past-the-end", "refused: enter totals"}
    )
