"""Leaving a query as it is. Most are settled by mending what they are about."""

from collections.abc import Collection, Iterable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.integrity import Finding
from scoring.integrity import key_of, verify
from scoring.integrity.findings import check_table
from scoring.integrity.wording import phrase
from scoring.models import Settlement
from scoring.queries import table_now
from scoring.read_model import record_of
from scoring.read_model.loading import settled_in
from tournament import history
from tournament.errors import Refused
from tournament.models import Table, Tournament
from tournament.rights import Actor, Right
from tournament.services.checks import check_impartial


def leave_query(tournament: Tournament, key: str, *, by: Actor, reason: str = "") -> None:
    """`key` is that of a query as it was shown. With other figures, it is another query."""
    with history.change(
        tournament, by=by, needs=Right.OVERSEE, reason=reason, even_if_final=True
    ) as change:
        record = record_of(tournament)
        if key in record.settled:
            return
        finding = next((one for one in verify(record) if key_of(one) == key), None)
        if finding is None:
            raise Refused("no-query", _("That query has been settled or has changed. Look again."))
        if not (finding.query and finding.rule.may_stand):
            raise Refused("must-mend", _("This cannot be left as it is."))
        if table := record.table(finding.session or 0, finding.table or 0):
            check_impartial(Table.objects.get(pk=table.id), by)
            change.marks.append(f"t{table.session}.{table.number}")
        let_stand(tournament, [finding])
        text = gettext_noop("Left a query as it is. %(query)s")
        change.say("leave-query", text, query=phrase(record, finding))


def let_stand(tournament: Tournament, findings: Iterable[Finding]) -> None:
    """Needs an open change, whose actor has been asked about these."""
    if keys := {key_of(one) for one in findings if one.query and one.rule.may_stand}:
        new = sorted(keys - settled_in(tournament))
        Settlement.objects.bulk_create(Settlement(key=key) for key in new)


def reopen_queries(table: Table, codes: Collection[str]) -> None:
    """Needs an open change."""
    keys = [key_of(one) for one in findings_now(table) if one.code in codes]
    Settlement.objects.filter(tournament=table.tournament_id, key__in=keys).delete()


def findings_now(table: Table) -> list[Finding]:
    """In the middle of a change. They tell nothing of protests or of entries that wait."""
    return check_table(table_now(table), table.tournament.game, table.tournament.rules)
