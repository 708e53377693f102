"""The list of players: new ones are added, and known ones take the columns that the file has."""

from itertools import count
from typing import Any

from django.utils.translation import gettext as _

from organising.history.players import former_names
from organising.importing.columns import LABELS
from organising.importing.doubles import find_doubles
from organising.importing.identities import Person, match_names, match_numbers
from organising.importing.parsers import cells, vocabulary
from organising.importing.parsers.cells import BadCell, quoted
from organising.importing.parsers.countries import country
from organising.importing.parsers.headers import key, words
from organising.importing.report import Remark
from organising.importing.rows import Row, Source, Write, between, label
from scoring.read_model import PlayerRecord
from tournament.history import Change
from tournament.models import Player
from tournament.models.people import HIGHEST_NUMBER
from tournament.models.tournament import MOST_PLAYERS
from tournament.names import Name, corrected, joined
from tournament.services.players import teams_named

LONGEST_NAME = 120


def plan(source: Source) -> Write:
    record, report = source.record, source.report
    too_many = Remark(
        None, _("a tournament holds %(most)s players at most.") % {"most": f"{MOST_PLAYERS:,}"}
    )
    people = []
    for row in source.rows():
        people.append(_read(row, source))
        if len(people) > MOST_PLAYERS:
            report.problems[:] = [too_many]
            return lambda change: None
    match_numbers(people, source)
    match_names(people, source)
    new = [person for person in people if not person.known]
    if len(record.players) + len(new) > MOST_PLAYERS:
        report.problems.append(too_many)
    _give_numbers(new, source)
    written = [corrected(Name(), person.fields) for person in people]
    changed = {p.known.id: p for p in people if p.known and _compare(p, p.known)}
    for person, name in zip(people, written, strict=True):
        _warn_of_two_names(person, name, source)
    report.counts.update(new=len(new), changed=len(changed))
    report.counts.update(same=len(people) - len(new) - len(changed))
    shown = ("name", "country", "team", "ema_id")
    report.newcomers = [(p.number, *(p.fields.get(name, "") for name in shown)) for p in new]
    entered = [(p.row.number, p.number or 0, p.fields) for p in (*new, *changed.values())]
    report.doubles += find_doubles(record, entered)

    def write(change: Change) -> None:
        names = [person.fields.get("team", "") for person in (*new, *changed.values())]
        teams = teams_named(change.tournament, names)
        players = [(Player(number=person.number or 0), person) for person in new]
        players += [
            (p, changed[p.pk]) for p in change.tournament.player_set.all() if p.pk in changed
        ]
        for player, person in players:
            for field, value in person.fields.items():
                setattr(player, field, teams.get(value) if field == "team" else value)
        Player.objects.bulk_create(
            [player for player, _person in players],
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=["revision", *{field for p in people for field in p.fields}],
        )

    return write


def _status(cell: str) -> str:
    for status, also in vocabulary.STATUSES.items():
        if key(cell) in words(f"{status}, {also}"):
            return status
    text = _("%(cell)s is not “substitute” or “withdrawn”. Empty it, or pass over the column.")
    raise BadCell(text % {"cell": quoted(cell)})


def _read(row: Row, source: Source) -> Person:
    fields: dict[str, Any] = {}
    for column in filter(source.has, ("name", "first_name", "last_name", "team", "club")):
        fields[column] = row.text(column, LONGEST_NAME)
    for column in filter(source.has, ("team", "club")):
        if fields[column].lower() in ("-", "–", "—", "/", "n/a"):
            fields[column] = ""
    if fields.get("last_name") and (particle := row.text("particle", LONGEST_NAME)):
        fields["last_name"] = f"{particle} {fields['last_name']}"
    fields["name"] = corrected(Name(), fields).name
    if not fields["name"] and not row.bad:
        row.refuse(_("the player has no name. Fill it in, or delete the row."))
    if max(len(fields["name"]), len(fields.get("last_name", ""))) > LONGEST_NAME:
        row.refuse(_("the name is longer than %(most)s characters."), most=LONGEST_NAME)
    for column, read in (("country", country), ("ema_id", cells.ema_number), ("status", _status)):
        if source.has(column):
            fields[column] = row.get(column, read) or ""
    if source.has("struck"):
        fields["struck"] = bool(row.get("struck", cells.yes))
    return Person(row, row.get("number", between(1, HIGHEST_NUMBER)), fields)


def _give_numbers(new: list[Person], source: Source) -> None:
    used = {*source.record.by_number, *(person.number or 0 for person in new)}
    start = max(used, default=0) + 1
    free = (n for n in count(start if start + len(new) <= HIGHEST_NUMBER else 1) if n not in used)
    for person in new:
        person.number = person.number or next(free)


def _compare(person: Person, known: PlayerRecord) -> bool:
    """Say what the row changes about a player who is already there."""
    person.number = known.number
    person.fields |= _name_after(person, known)._asdict()
    if len(person.name) > LONGEST_NAME:
        person.row.refuse(_("the name is longer than %(most)s characters."), most=LONGEST_NAME)
    differences = person.differences(known)
    for field, pair in differences.items():
        old, new = (_("yes") if value is True else value or "–" for value in pair)
        facts = {"name": label(known), "column": _(LABELS[field]), "old": old, "new": new}
        person.row.tell(_("%(name)s. %(column)s: “%(old)s” becomes “%(new)s”."), **facts)
    return bool(differences)


def _name_after(person: Person, known: PlayerRecord) -> Name:
    old, written = Name.of(known), corrected(Name(), person.fields)
    if not person.row.cells.get("name"):
        return old if written.parts == old.parts else corrected(old, person.fields | {"name": ""})
    new = corrected(old, person.fields)
    if all(written.parts) and written.conflicting and new not in (old, written):
        # A file that was corrected in one column, and is imported again, still has the old name
        # in the other. That must not bring it back.
        former = former_names(known.id)
        if written.name == old.name:
            stale = any(was.parts == written.parts and was.name != old.name for was in former)
        else:
            stale = any(was.name == written.name and was.parts != old.parts for was in former)
        if stale:
            return old
    return new


def _warn_of_two_names(person: Person, written: Name, source: Source) -> None:
    if written.conflicting:
        text = _("“%(name)s” does not match “%(parts)s”. The player is called %(taken)s.")
        facts = {"name": written.name, "parts": joined(*written.parts), "taken": person.name}
        source.report.warnings.append(Remark(person.row.number, text % facts))
