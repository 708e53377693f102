"""All that the table screen's scripts say, in the reader's language."""

from typing import Any

from django.utils.translation import gettext as _

from games.game import Game


def words(game: Game[Any]) -> dict[str, str]:
    return {
        "word": _(game.words.result),
        "points": _(game.words.points),
        "table_points": _(game.words.table_points),
        "signed": _(game.words.totals.name),
        "numbered": _("%(word)s %(number)s"),
        "back": _("Back"),
        "save": _("Save"),
        "ok": _("OK"),
        **_hall(),
        **_table(),
        **_penalties(),
        **_queue(),
    }


def _hall() -> dict[str, str]:
    return {
        "hall": _("Hall"),
        "session": _("Session %(session)s"),
        "sessions": _("Sessions"),
        "table": _("Table %(table)s"),
        "loading": _("Fetching the tables…"),
        "nothing_published": _("Tables appear here once a session’s seating is published."),
        "no_table": _("This table is not in a published session."),
        "tally": _("%(finished)s of %(all)s finished, %(confirmed)s confirmed"),
        "paused": _("Paused"),
        "behind": _("Behind"),
        "finished": _("Finished"),
        "confirmed": _("Confirmed"),
        "provisional": _("Protest"),
        "queried": _("Queried"),
        "calling": _("Calling"),
        "calls": _("Table %(table)s calls for a referee (%(minutes)s min)."),
        "go": _("Go there"),
        "answer": _("I am there"),
        "referred": _("Entries that wait at the desk: %(n)s."),
        "desk": _("Desk"),
    }


def _table() -> dict[str, str]:
    return {
        "sheet": _("Sheet"),
        "more": _("More"),
        "player": _("Player"),
        "total": _("Total"),
        "empty_sheet": _("Nothing is entered yet."),
        "sheet_help": _("Tap a line to change it."),
        "correct": _("Correct"),
        "insert": _("Put in a missed one before it"),
        "put_in": _("Put it in"),
        "to_totals": _("Enter the totals"),
        "remove": _("Remove"),
        "referees_line": _("A referee entered this line, so only a referee can change it."),
        "void_win": _("Ruled void: %(what)s"),
        "remove_ask": _(
            "Remove this, and any void win in it? Its penalties stay. Later lines are renumbered."
        ),
        "correcting": _("Correcting %(word)s %(number)s"),
        "inserting": _("Putting in %(word)s %(number)s. Later ones are renumbered."),
        "taken_meanwhile": _("Someone else has just entered this one: %(what)s."),
        "call": _("Call a referee"),
        "called": _("A referee has been called."),
        "call_unsent": _("The call has not got through. Raise a hand."),
        "uncall": _("Take back the call"),
        "end": _("End the table"),
        "gong": _("The gong has gone."),
        "end_ask": _("End this table with the %(n)s lines that it has?"),
        "resume": _("Let play go on"),
        "one_more": _("Enter %(word)s %(number)s"),
        "confirm": _("Confirm the result"),
        "confirm_help": _("Read the totals to the table. Only a head referee can reopen it."),
        "is_confirmed": _("Confirmed. Only a head referee can reopen this table."),
        "await_referee": _("Play is over. A referee will confirm the result."),
        "is_provisional": _("Under protest: the result is provisional."),
        "is_queried": _("Settle this before the table is confirmed."),
        "is_final": _("The tournament is final, so nothing more can be entered."),
        "own_table": _("You play at this table, so another referee must rule."),
        "draw_seats": _("Draw the seats"),
        "who_drew": _("Who drew %(seat)s?"),
        "start_again": _("Start again"),
        "mend_seats": _("Mend wrong seats"),
        "protests": _("Protests"),
        "reopen": _("Reopen the table"),
        "code": _("The table’s own code"),
        "needs_network": _("These need the network:"),
    }


def _penalties() -> dict[str, str]:
    return {
        "penalty": _("Penalty"),
        "who": _("Who is penalised?"),
        "what": _("What did %(name)s do?"),
        "fouls": _("Earlier fouls: %(n)s"),
        "no_fouls": _("No earlier fouls"),
        "when": _("When"),
        "outside_play": _("Outside play"),
        "amount": _("Points (%(low)s to %(high)s)"),
        "minutes": _("Minutes late"),
        "victim": _("Who is paid"),
        "dead": _("The hand is dead"),
        "note": _("Note (optional)"),
        "fill_in": _("Fill this in to see the ruling."),
        "give": _("Give the penalty"),
        "head_only": _("This ruling is for a head referee."),
        "ask_win": _("%(name)s won hand %(hand)s, which this makes dead. Does the win stand?"),
        "win_stands": _("The win stands"),
        "win_void": _("The win is void"),
        "win_goes": _("If it is void, this is not paid: %(what)s."),
        "if_stands": _("If it stands"),
        "if_void": _("If it is void"),
        "win_back": _("%(word)s %(number)s counts again: %(what)s."),
        "win_replaced": _(
            "%(word)s %(number)s has another result by now, so the table will have a query."
        ),
        "cancel_penalty": _("Cancel the penalty"),
        "steps_down": _("These later rulings change:"),
        "no_steps": _("No other ruling changes."),
        "was": _("Now: %(what)s"),
        "becomes": _("Then: %(what)s"),
        "totals_now": _("Now"),
        "totals_then": _("Then"),
        "reason": _("Reason (optional)"),
    }


def _queue() -> dict[str, str]:
    return {
        "saved": _("All saved"),
        "saving": _("Saving…"),
        "one_saved": _("saved"),
        "see_notice": _("Not all taken"),
        "waiting": _("%(n)s waiting"),
        "offline": _("Offline"),
        "shut_out": _("No access"),
        "not_taking": _("On hold"),
        "unsent": _("waiting"),
        "stopped": _("Needs you"),
        "stopped_at": _("Table %(table)s waits for your choice."),
        "link_offline": _("No connection. Go on entering, and do not reload or close this page."),
        "offline_kept": _("No connection. Go on entering: this phone keeps everything."),
        "tables_from": _("Other people’s entries since %(time)s are missing."),
        "no_tables_kept": _("No connection. The tables appear when it is back."),
        "link_signed-out": _("You are signed out. Entries stay on this phone until you sign in."),
        "link_barred": _(
            "This phone may no longer enter here. What waits is kept: ask a referee for the "
            "table’s current code, or show it to the desk."
        ),
        "link_revoked": _(
            "You are no longer on the staff. What waits stays on this phone. To send it, ask the "
            "organiser for the staff’s QR code, and join again."
        ),
        "link_gone": _(
            "This tournament has been deleted, or is no longer open to you. What waits stays on "
            "this phone. The organiser can bring it back, and show you the staff’s QR code."
        ),
        "link_copy": _("Entries stay on this phone until this site takes them."),
        "link_failing": _("The server cannot take entries just now. This page keeps trying."),
        "link_no-room": _(
            "The server’s disk is full or cannot be written. Tell the organiser. "
            "Go on entering: this phone keeps everything until then."
        ),
        "no_storage": _("This browser stores nothing, so what waits is lost if the page closes."),
        "sign_in": _("Sign in"),
        "queue": _("On this phone"),
        "queue_help": _(
            "These are sent in order as soon as the server answers. "
            "If the desk types them meanwhile, none counts twice."
        ),
        "queue_empty": _("Nothing waits. The server has every entry."),
        "place": _("Session %(session)s, table %(table)s"),
        "forget": _("The desk has typed these"),
        "forget_ask": _("Remove them from this phone? They will never be sent."),
        "went_to_desk": _("Sent to the desk: %(what)s."),
        "not_taken": _("Not done: %(what)s."),
        "mine": _("On this phone"),
        "theirs": _("On the server"),
        "nothing": _("Nothing"),
        "held_up": _("More entries (%(n)s) wait for your choice."),
        "count_once": _("It is the same one: count it once"),
        "sheet_changed": _("The sheet has changed meanwhile. What happened at the table?"),
        "entered_by": _("entered by %(name)s"),
        "this_one": _("this entry"),
        "both": _("Both happened"),
        "both_theirs_first": _("Both happened: the server’s first"),
        "both_mine_first": _("Both happened: this phone’s first"),
        "add_mine": _("Add this phone’s to the sheet"),
        "try_again": _("The ruling is cancelled: send it"),
        "keep_theirs": _("Keep the server’s"),
        "use_mine": _("Use this phone’s"),
        "give_again": _("It happened twice: give it"),
        "enter_again": _("Enter it again"),
        "to_desk": _("Leave it to the desk"),
        "entry_result": _("%(word)s %(number)s: %(what)s"),
        "entry_insert": _("Put in %(word)s %(number)s: %(what)s"),
        "entry_remove": _("Remove %(word)s %(number)s"),
        "entry_penalty": _("Penalty for %(name)s: %(what)s"),
        "entry_cancel": _("Cancel the penalty of %(name)s: %(what)s"),
        "entry_totals": _("%(word)s: %(what)s"),
        "entry_seats": _("Seats: %(names)s"),
        "detail_points": _("points: %(n)s"),
        "detail_table_points": _("table points: %(n)s"),
        "detail_minutes": _("minutes: %(n)s"),
        "detail_victim": _("paid to %(n)s"),
    }
