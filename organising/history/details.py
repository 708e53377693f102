"""What an entry changed, from and to, where its sentence only says that something changed.

It is read from the entry's rows, so older entries have it too. A model words a field's codes in
`choice_labels`, and a structured value in a static method named `FIELD_in_words`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import formats, timezone
from django.utils.functional import Promise
from django.utils.text import Truncator, capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_countries import countries

from games import rulebooks
from games.messages import Breach
from organising.history.edits import Data, PastEdit, edits_of
from scoring.models import Hand
from tournament.formatting import say
from tournament.history import rows
from tournament.ids import local_id_of
from tournament.models import Audience, Entry, Player, Session, Tournament
from tournament.rights import Actor, Right
from tournament.rulebook_words import in_words

ACTIONS = (
    "edit-player", "player-details", "tag-players", "edit-entry", "edit-staff", "settings",
    "sign-up-settings", "rulebook", "timetable", "break", "seating-method", "prizes", "season",
    "sheet", "totals",
)  # fmt: skip
MOST_LINES = 40
LONGEST_VALUE = 200
# A field is shown if it has a translated name, or one of these.
_LABELS = {
    "team_id": gettext_lazy("Team"),
    "tournament.staff.player_id": gettext_lazy("Also plays as"),
    "skip_totals": gettext_lazy("Leave out tables that were entered by totals"),
    "advance": gettext_lazy("Go on from each"),
    "runners_up": gettext_lazy("Best runners-up"),
    "third_place": gettext_lazy("Match for third place"),
    "seeded": gettext_lazy("Seeded"),
    "scoring.totals.points": gettext_lazy("Totals"),
}
# A restored file may hold anything.
_NONSENSE = (
    Breach, ValidationError, LookupError, TypeError, ValueError, AttributeError, OverflowError,
)  # fmt: skip


class Detail(NamedTuple):
    """Without values where the reader may not see them, or they have no short form."""

    label: str
    before: str = ""
    after: str = ""


def details_of(
    entries: Iterable[Entry], tournament: Tournament, reader: Actor
) -> dict[int, list[Detail]]:
    """By revision. It loads the rows of only those entries that have details."""
    telling = tournament.entries.filter(action__in=ACTIONS)
    undos = tournament.entries.filter(undoes__in=telling.values("revision"))
    wanted = (telling | undos).filter(
        revision__in=[e.revision for e in entries if e.action in (*ACTIONS, "undo")]
    )
    words, found = _Words(tournament, reader), {}
    for entry in wanted.only("tournament", "revision", "rows"):
        with suppress(*_NONSENSE):
            found[entry.revision] = words.of(entry)
    return found


class _Words:
    def __init__(self, tournament: Tournament, reader: Actor) -> None:
        self.tournament, self.sees_private = tournament, reader.may(Right.MANAGE)
        self.anonymous: dict[type[models.Model], set[int]] = {}
        self.names: dict[type[models.Model], dict[int, str]] = {}

    def of(self, entry: Entry) -> list[Detail]:
        edits = [edit for edit in edits_of(entry) if not edit.whole]
        several, lines = Counter(edit.model for edit in edits), dict[Detail, None]()
        for edit in edits:
            subject = (
                self._subject(edit) if several[edit.model] > 1 or edit.model is Session else ""
            )
            for line in self._lines(edit):
                lines[line._replace(label=" · ".join(filter(None, (subject, line.label))))] = None
            if len(lines) > MOST_LINES:
                return [*list(lines)[:MOST_LINES], Detail("…")]
        return list(lines)

    def _is_anonymous(self, edit: PastEdit) -> bool:
        """By whose row it is today: an entry on a waiting list has no player yet."""
        model = edit.model
        if model is not Player and "player_id" not in rows.fields(model):
            return False
        if model not in self.anonymous:
            flag = "anonymous" if model is Player else "player__anonymous"
            found = model._default_manager.filter(tournament=self.tournament, **{flag: True})
            self.anonymous[model] = set(map(local_id_of, found.values_list("pk", flat=True)))
        return edit.id in self.anonymous[model]

    def _subject(self, edit: PastEdit) -> str:
        if edit.model is Session:
            return _("Session %(session)s") % {"session": edit.data["number"]}
        return (
            "" if self._is_anonymous(edit) else edit.data.get("name") or edit.data.get("title", "")
        )

    def _lines(self, edit: PastEdit) -> Iterator[Detail]:
        model, before, after = edit.model, edit.before or {}, edit.after or {}
        if "rulebook_data" in edit.changed:
            yield from self._rules(before, after)
        if model is Hand and "content" in edit.changed:
            hand = f"{_(self.tournament.game.words.result)} {after['number']}"
            yield Detail(hand, self._result(before["content"]), self._result(after["content"]))
        staff_only = getattr(model, "audience", None) is Audience.NEVER
        for name, field in rows.fields(model).items():
            label = _LABELS.get(f"{rows.label(model)}.{name}") or _LABELS.get(name)
            label = field.verbose_name if isinstance(field.verbose_name, Promise) else label
            if not label or name not in edit.changed or name not in before:
                continue
            private = staff_only or name in getattr(model, "private_fields", ())
            hidden = (private and not self.sees_private) or self._is_anonymous(edit)
            sides = () if hidden else (before, after)
            values = [self._value(model, field, side[name]) for side in sides]
            # Two long texts may differ only in what is cut off.
            telling = len(set(values) - {""}) == 2
            yield Detail(capfirst(str(label)), *(values if telling else ()))

    def _value(self, model: type[models.Model], field: "models.Field[Any, Any]", value: Any) -> str:
        if value is None or value in ("", [], {}):
            return "–"
        if own_words := getattr(model, f"{field.name}_in_words", None):
            return Truncator(own_words(value)).chars(LONGEST_VALUE)
        if isinstance(value, bool):
            return _("Yes") if value else _("No")
        if isinstance(value, list | dict):
            return " / ".join(map(str, value)) if all(type(one) is int for one in value) else ""
        if isinstance(field.related_model, type):
            return self._name(field.related_model, value)
        if field.name == "country":
            return str(countries.name(value)) or value
        if field.name == "method" and (method := self.tournament.game.method(value)):
            return _(method.name)
        if isinstance(value := field.to_python(value), datetime):
            return formats.date_format(timezone.localtime(value), "DATETIME_FORMAT")
        if isinstance(value, date):
            return formats.date_format(value)
        choices = getattr(model, "choice_labels", {}).get(field.name) or dict(field.flatchoices)
        return Truncator(str(choices.get(value, value))).chars(LONGEST_VALUE)

    def _name(self, model: type[models.Model], local_id: int) -> str:
        if model not in self.names:
            found = model._default_manager.filter(tournament=self.tournament)
            self.names[model] = {row.pk: str(row) for row in found}
        return self.names[model].get(self.tournament.id_of(local_id), "?")

    def _result(self, content: Data) -> str:
        """With the seats' names, since others may have sat there at the time."""
        game = self.tournament.game
        result = game.check_result(content, self.tournament.rules)
        return say(game.describe(result, [_(seat.name) for seat in game.all_seats]))

    def _rules(self, *sides: Data) -> Iterator[Detail]:
        books = self.tournament.game.rulebooks
        rules = [
            rulebooks.changed(books[s["rulebook_slug"]].rules, s["rulebook_data"]) for s in sides
        ]
        for old, new in zip(*map(rulebooks.settings, rules), strict=True):
            if old.value != new.value:
                label = " · ".join(_(part) for part in (old.group, old.label) if part)
                yield Detail(label, in_words(old), in_words(new))
