"""The log of rulings."""

from django.utils.translation import gettext as _

from publishing.printouts.layouts.listing import Column, Listing, Row
from publishing.printouts.source import Source
from scoring.read_model import SessionRecord
from scoring.read_model.records import PenaltyRecord
from tournament.formatting import say


def log(source: Source, only: SessionRecord | None) -> Listing:
    record = source.record
    columns = (
        Column(_("Session"), 15, "center"),
        Column(_("Table"), 13, "center"),
        Column(_(record.game.words.result), 16, "center"),
        Column(_("Player"), 38, bold=True, prose=True),
        Column(_("Offence"), 34, prose=True),
        Column(_("Ruling"), prose=True),
        Column(_("Given by"), 24, prose=True),
    )
    penalties = (p for p in record.penalties if only is None or p.foul.session == only.number)
    return Listing(
        _("Rulings of session %(number)s") % {"number": only.number} if only else _("Rulings"),
        columns,
        tuple(_row(source, penalty) for penalty in penalties),
        size=9,
        when_empty=_("No penalty has been given."),
    )


def verdict(source: Source, penalty: PenaltyRecord) -> str:
    if penalty.ruling is None:
        return _("Cancelled.")
    sentences = [say(phrase) for phrase in penalty.ruling.verdict]
    if penalty.foul.victim:
        sentences.append(_("Harmed: %(name)s.") % {"name": source.name(penalty.foul.victim)})
    return " ".join(sentences)


def _row(source: Source, penalty: PenaltyRecord) -> Row:
    foul, record = penalty.foul, source.record
    session = record.session(foul.session) if foul.session else None
    table = session.table_of.get(foul.player or 0) if session else None
    if foul.team:
        who = record.teams[foul.team].name
    else:
        who = f"{source.name(foul.player)} ({source.number(foul.player)})"
    return (
        str(foul.session or ""),
        str(table.number) if table else "",
        str(foul.hand or ""),
        who,
        _(penalty.offence.name),
        f"{verdict(source, penalty)} {penalty.note}".strip(),
        penalty.given_by,
    )
