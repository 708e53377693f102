"""Checks that many services share."""

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from tournament.errors import Forbidden, Refused
from tournament.models import Table
from tournament.rights import Actor


def validate(row: models.Model) -> None:
    """Refuse what the row's fields do not allow. SQLite would store it, and PostgreSQL crash."""
    for field in row._meta.fields:
        if field.is_relation or not field.editable:
            continue
        value = getattr(row, field.attname)
        if field.blank and value in (None, ""):
            continue
        try:
            if isinstance(value, str) and not _storable(value):
                raise ValidationError(_("This holds a character that is not text."))
            setattr(row, field.attname, field.clean(value, row))
        except ValidationError as error:
            message = f"{capfirst(field.verbose_name)}: {error.messages[0]}"
            raise Refused("invalid", message, field.name) from error


def _storable(text: str) -> bool:
    return not any(letter == "\0" or "\ud800" <= letter <= "\udfff" for letter in text)


def check_open(table: Table, by: Actor) -> None:
    """Results change at a published table until it is confirmed."""
    if by.table_id not in (None, table.pk):
        raise Forbidden("other-table", _("This code is for another table."))
    if table.session.draft:
        message = _("Session %(session)s is not published yet.")
        raise Refused("draft", message % {"session": table.session.number})
    if table.confirmed:
        message = _("Table %(table)s is confirmed. A head referee must reopen it first.")
        raise Refused("confirmed", message % {"table": table.number})


def check_impartial(table: Table, by: Actor) -> None:
    if by.player_id and table.seats.filter(player=by.player_id).exists():
        raise Forbidden("own-table", _("You play at this table, so another referee must rule."))


def place(table: Table) -> dict[str, int]:
    """A table's address, as the values of a sentence."""
    return {"session": table.session.number, "table": table.number}


def check_line(number: int, most: int, field: str | None = None, code: str = "bad-number") -> None:
    """Refuse a number that no line of the sheet can have."""
    if not 1 <= number <= most:
        raise Refused(code, _("The sheet’s lines run from 1 to %(most)s.") % {"most": most}, field)
