"""The check before any change commits, whichever road it came by.

Only a breach that the change itself brings is refused, so that old data opens and can be mended.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from games.integrity import Finding
from penalties.models import Penalty
from scoring.integrity.findings import check_table, unsettled
from scoring.integrity.scope import Scope
from scoring.integrity.wording import cause, placed
from scoring.models import Hand
from scoring.read_model import TableRecord, record_of
from scoring.read_model.cache import recent_record
from scoring.read_model.loading import settled_in, waiting_at
from scoring.read_model.session_now import session_now
from scoring.services.finals import obstacles
from tournament import history
from tournament.club_frame import in_club_words
from tournament.errors import Refused
from tournament.formatting import say
from tournament.history.edits import Affected
from tournament.models import Player, Table, journal


class Unsound(Refused):
    """The state that a change would leave cannot be. `session` and `table` say where."""

    def __init__(
        self, code: str, message: str, session: int | None = None, table: int | None = None
    ) -> None:
        super().__init__(code, message)
        self.session, self.table = session, table


@receiver(history.committing)
def check_change(change: history.Change, reach: Affected, **_signal: Any) -> None:
    scope = Scope(change.tournament, reach)
    _check_still_confirmed(scope)
    _check_newly_confirmed(scope)
    for finding in _brought(scope):
        name = Player.objects.filter(pk=finding.case.player or 0).values_list("name", flat=True)
        text = say(placed(finding, {"name": name.first() or "–"}))
        text = in_club_words(text) if change.tournament.is_club else text
        message = _("Nothing was changed, because this would be the result. %(cause)s") % {
            "cause": text
        }
        raise Unsound(finding.code, message, finding.session, finding.table)
    _renew_versions(scope, change.revision)
    if scope.changed("final_standings") and change.tournament.final:
        if found := obstacles(record_of(change.tournament)):
            raise Unsound("not-finished", " ".join(found))
    elif change.tournament.hidden_from is not None and not reach.public:
        change.public = _moves_the_hall_on(scope)


def _brought(scope: Scope) -> list[Finding]:
    # Nobody can be asked about each hand that a new rulebook makes dead, so those become queries.
    asking = not scope.rules_changed
    found = [f for f in scope.after.findings if not f.query or (asking and f.rule.answered_at_once)]
    if found:
        known = set(scope.before.findings)
        found = [finding for finding in found if finding not in known]
    return unsettled(found, settled_in(scope.tournament)) if found else []


def _confirmed(scope: Scope) -> Iterator[tuple[TableRecord, TableRecord | None]]:
    """The tables that are confirmed now, and each as it was if it was confirmed then too."""
    for pk, table in scope.after.tables.items():
        if table.confirmed:
            was = scope.before.tables.get(pk)
            yield table, was if was and was.confirmed else None


def _check_still_confirmed(scope: Scope) -> None:
    def held(table: TableRecord) -> object:
        fouls = [ruling.foul for ruling in table.play.rulings]
        results = [hand.content for hand in table.entered]
        return replace(table.play, results=(), rulings=()), results, fouls

    for table, was in _confirmed(scope):
        if was and held(was) != held(table):
            message = _(
                "Session %(session)s, table %(table)s is confirmed. "
                "A head referee must reopen it first."
            )
            facts = {"session": table.session, "table": table.number}
            raise Unsound("confirmed", message % facts, **facts)


def _check_newly_confirmed(scope: Scope) -> None:
    if not (tables := [table for table, was in _confirmed(scope) if not was]):
        return
    tournament, state = scope.tournament, scope.after
    waiting, settled = waiting_at(tournament), settled_in(tournament)
    for table in tables:
        count = waiting.get((table.session, table.number), 0)
        found = check_table(table, state.game, state.rules, waiting=count)
        for finding in unsettled((one for one in found if one.query), settled):
            message = _("This sheet has a query. Settle that first.")
            text = f"{message} {cause(record_of(tournament), finding)}"
            raise Unsound("queried", text, table.session, table.number)


def _renew_versions(scope: Scope, revision: int) -> None:
    """A ruling can change what a line reads, and whoever saw the old line must then be stopped."""
    if not (scope.rules_changed or any(edit.model is Penalty for edit in scope.edits)):
        return
    for pk, table in scope.after.tables.items():
        was = scope.before.tables.get(pk)
        if was and (changed := _void_hands(table) ^ _void_hands(was)):
            journal.plain(Hand).filter(pk__in=changed).update(revision=revision)
            journal.plain(Table).filter(pk=pk).update(revision=revision)


def _void_hands(table: TableRecord) -> set[int]:
    return {hand.id for hand in table.entered} - {hand.id for hand in table.hands if not hand.void}


def _moves_the_hall_on(scope: Scope) -> bool:
    """Hidden play changes one thing that the public sees: which session is now."""

    def progress(tables: dict[int, TableRecord]) -> object:
        return {pk: (table.has_results, table.finished) for pk, table in tables.items()}

    if progress(scope.before.tables) == progress(scope.after.tables):
        return False
    published = recent_record(scope.tournament).published

    def now(touched: dict[int, TableRecord]) -> int | None:
        sessions = [
            replace(s, tables=tuple(touched.get(t.id, t) for t in s.tables)) for s in published
        ]
        return found.number if (found := session_now(sessions)) else None

    return now(scope.before.tables) != now(scope.after.tables)
