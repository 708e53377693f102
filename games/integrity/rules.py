"""The one list. A text may use `name`, `line` and its case's own values."""

from collections.abc import Iterable
from functools import partial

from games.integrity import sessions, tables
from games.integrity.facts import SessionFacts, TableFacts, TournamentFacts
from games.integrity.findings import Finding, Rule
from games.messages import gettext_noop

Query = partial(Rule, query=True)

AT_A_TABLE = (
    Rule("empty-chairs", tables.seats_unfilled, gettext_noop("It has too few players to play.")),
    Rule("gap", tables.gap, gettext_noop("The sheet has a gap or runs over at line %(line)s.")),
    Rule(
        "too-long",
        tables.runs_over,
        gettext_noop(
            "The sheet ends at line %(most)s, but a result, a penalty or a hand-over is at line "
            "%(line)s."
        ),
    ),
    Rule(
        "sits-out",
        tables.names_sitter_out,
        gettext_noop("Line %(line)s of the sheet names %(name)s, who sits that hand out."),
    ),
    Rule(
        "penalty-without-hand",
        tables.penalty_without_hand,
        gettext_noop(
            "A penalty of %(name)s is paid to those who play, so at this table it needs its hand."
        ),
    ),
    Rule(
        "penalty-sits-out",
        tables.penalty_of_sitter_out,
        gettext_noop("%(name)s sits out hand %(line)s, and neither pays nor is paid a penalty."),
    ),
    Rule(
        "empty-chair",
        tables.names_empty_chair,
        gettext_noop("Line %(line)s of the sheet names a chair that is empty."),
    ),
    Rule(
        "played-in-draft",
        tables.played_in_draft,
        gettext_noop("It has results, but its session is a draft."),
    ),
    Rule(
        "confirmed-unfinished",
        tables.confirmed_unfinished,
        gettext_noop("It is confirmed, but not finished."),
    ),
    Rule(
        "confirmed-otherwise",
        tables.confirmed_otherwise,
        gettext_noop("It is confirmed, but with other figures than it has now."),
    ),
    Query(
        "unbalanced",
        tables.unbalanced,
        gettext_noop("The signed totals sum to %(sum)s, not to 0."),
    ),
    Query(
        "totals-impossible",
        tables.totals_impossible,
        gettext_noop("The result no longer fits the rulebook. %(why)s"),
    ),
    Query(
        "totals-differ",
        tables.totals_differ,
        gettext_noop("The signed totals differ from the lines, by: %(gaps)s. %(counts)s"),
    ),
    Query(
        "share-unknown",
        tables.share_unknown,
        gettext_noop(
            "The seat of %(name)s changed hands at line %(line)s, and the totals do not say how "
            "its points divide. Type the newcomer’s part at the desk."
        ),
    ),
    Query(
        "handed-over-after-play",
        tables.handed_over_after_play,
        gettext_noop(
            "The seat of %(name)s is handed over from line %(line)s, but play ended before that. "
            "The seat earns no table points."
        ),
    ),
    Query(
        "dead-hand",
        tables.dead_hand_paid,
        gettext_noop("%(name)s is paid for winning hand %(line)s with a dead hand."),
        answered_at_once=True,
    ),
    Query(
        "two-results",
        tables.two_results,
        gettext_noop(
            "Hand %(line)s has two results. The win “%(result)s” is no longer void, but the "
            "result that took its place still counts."
        ),
    ),
    Query(
        "void-win-paid",
        tables.void_win_paid,
        gettext_noop(
            "A ruling on %(name)s voided a win in hand %(line)s, but the hand, the seats or the "
            "rulebook have changed since, and “%(result)s” is paid."
        ),
    ),
    Query(
        "out-of-session",
        tables.won_while_out,
        gettext_noop(
            "%(name)s is out of this session, but wins hand %(line)s. Hand the seat over to "
            "whoever played there."
        ),
    ),
    Query(
        "gains-while-out",
        tables.gains_while_out,
        gettext_noop(
            "%(name)s is out of this session, but the totals have that seat gaining points. "
            "Hand the seat over to whoever played there."
        ),
    ),
    Query(
        "past-the-end",
        tables.past_the_end,
        gettext_noop(
            "Play was over before line %(line)s. Remove the later lines, or mend an earlier one."
        ),
    ),
    Query(
        "no-play",
        tables.ended_without_play,
        gettext_noop("It was ended with nothing entered, so everybody counts as level."),
    ),
    Query(
        "victim-elsewhere",
        tables.victim_elsewhere,
        gettext_noop("A penalty is to be paid to %(name)s, who plays at another table."),
    ),
    Query(
        "waiting",
        tables.entries_wait,
        gettext_noop("Entries that wait at the desk: %(count)s."),
        may_stand=False,
    ),
    Query(
        "upheld",
        tables.upheld_unmended,
        gettext_noop("A protest was upheld, and the figures have not changed since."),
    ),
)

IN_A_SESSION = (
    Rule("seated-twice", sessions.seated_twice, gettext_noop("%(name)s is seated twice.")),
    Rule(
        "seat-and-bye", sessions.seat_and_bye, gettext_noop("%(name)s has a bye and also a seat.")
    ),
    Rule("no-tables", sessions.published_empty, gettext_noop("It is published with no tables.")),
    Rule("clock", sessions.clock_astray, gettext_noop("Its clock does not fit its state.")),
    Query(
        "penalty-without-seat",
        sessions.penalty_without_seat,
        gettext_noop("%(name)s has a penalty in play but no seat, so it has no effect there."),
    ),
    Query(
        "unranked-played",
        sessions.unranked_played,
        gettext_noop(
            "%(name)s played for themselves, but is listed as a substitute and is not ranked."
        ),
    ),
)

IN_A_TOURNAMENT = (
    Rule(
        "two-running",
        sessions.two_running,
        gettext_noop("Sessions %(one)s and %(other)s are both running."),
    ),
    Rule(
        "session-missing", sessions.session_missing, gettext_noop("Session %(number)s is missing.")
    ),
    Rule(
        "final-otherwise",
        sessions.final_otherwise,
        gettext_noop("The final standings differ from what the results give."),
    ),
    Rule(
        "final-running",
        sessions.final_while_running,
        gettext_noop("The tournament is final, but the clock of session %(number)s runs."),
    ),
    Query(
        "waiting-without-table",
        sessions.strays_wait,
        gettext_noop("Entries that wait at the desk: %(count)s."),
        may_stand=False,
    ),
)

# A head referee settles these by saying whether the lines or the totals count.
ABOUT_TOTALS = ("unbalanced", "totals-differ")
RULES = (*AT_A_TABLE, *IN_A_SESSION, *IN_A_TOURNAMENT)


def _check(rules: Iterable[Rule], facts: object, *place: int) -> list[Finding]:
    return [Finding(rule, case, *place) for rule in rules for case in rule.find(facts)]


def check_table(table: TableFacts) -> list[Finding]:
    return _check(AT_A_TABLE, table, table.session, table.number)


def check_session(session: SessionFacts) -> list[Finding]:
    """Without the rules about each of its tables."""
    return _check(IN_A_SESSION, session, session.number)


def check_tournament(tournament: TournamentFacts) -> list[Finding]:
    """Without the rules about each of its sessions."""
    return _check(IN_A_TOURNAMENT, tournament)
