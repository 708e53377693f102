"""The list of players: new ones are added, and known ones take the columns that the file has."""

import re
from collections.abc import Callable
from itertools import count, groupby
from typing import Any

from django.utils.translation import gettext as _
from django_countries import countries

from organising.history.players import former_names
from organising.importing.columns import LABELS
from organising.importing.decisions import Decisions
from organising.importing.doubles import find_doubles
from organising.importing.identities import Person, match_names, match_numbers
from organising.importing.parsers import cells
from organising.importing.parsers.cells import BadCell, quoted
from organising.importing.parsers.countries import country, is_guess
from organising.importing.parsers.headers import tokens
from organising.importing.report import Remark
from organising.importing.rows import Row, Source, Write, between, label
from organising.importing.stages import cross_checks
from organising.importing.stages.contents import is_prose, is_title_or_sum
from organising.importing.stages.table import Why
from scoring.read_model import PlayerRecord
from tournament import tags
from tournament.formatting import some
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
        if not (_is_waiting(row) and source.leave_out(row, Why.WAITING)):
            people.append(_read(row, source))
        if len(people) > MOST_PLAYERS:
            report.problems[:] = [too_many]
            return lambda change: None
    _warn_of_guessed_countries(people, source)
    match_numbers(people, source)
    match_names(people, source)
    decisions = Decisions(source)
    decisions.match_former_names(people)
    new = [person for person in people if not person.known]
    if len(record.players) + len(new) > MOST_PLAYERS:
        report.problems.append(too_many)
    _give_numbers(new, source)
    written = [corrected(Name(), person.fields) for person in people]
    changed = {p.known.id: p for p in people if p.known and _compare(p, p.known, decisions)}
    for person, name in zip(people, written, strict=True):
        _warn_of_two_names(person, name, source)
    _warn_of_odd_names(new, people, source)
    _warn_of_no_team(people, source)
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


def _is_waiting(row: Row) -> bool:
    return cells.status(row.cells.get("status", "")) == "waiting" or bool(
        row.get("waiting", cells.yes)
    )


def _status(cell: str) -> str:
    if (status := cells.status(cell)) is None:
        text = _("%(cell)s is not “substitute” or “withdrawn”. Empty it, or pass over the column.")
        raise BadCell(text % {"cell": quoted(cell)})
    return status


def _optional(row: Row, column: str, read: Callable[[str], str], source: Source) -> str | None:
    """None where the cell cannot be read, which leaves a known player's as it is."""
    cell = row.cells.get(column, "")
    try:
        return "" if cells.is_blank(cell) else read(cells.sound(cell))
    except BadCell as cause:
        if column == "country":
            source.report.unknown[cell] = "country"
        if source.strict:
            row.refuse(f"{row.title(column)}: {cause}")
        else:
            text = _("%(column)s: %(cause)s The player is imported without it.")
            row.warn(text, column=row.title(column), cause=cause)
        return None


def _names(row: Row, source: Source) -> dict[str, str]:
    found = {name: row.text(name, LONGEST_NAME) for name in Name._fields if name in row.places}
    more = {n: row.text(n, LONGEST_NAME) for n in ("middle_name", "particle", "second_last_name")}
    more = {name: "" if cells.is_blank(cell) else cell for name, cell in more.items()}
    if found.get("first_name"):
        found["first_name"] = f"{found['first_name']} {more['middle_name']}".strip()
    if last := found.get("last_name"):
        found["last_name"] = f"{more['particle']} {last} {more['second_last_name']}".strip()
    cross_checks.name_and_parts(row, found)
    found["name"] = corrected(Name(), found).name
    if not found["name"] and not row.bad:
        row.refuse(_("the player has no name. Fill it in, or delete the row."))
    if max(len(found["name"]), *map(len, found.values())) > LONGEST_NAME:
        row.refuse(_("the name is longer than %(most)s characters."), most=LONGEST_NAME)
    return found


def _tags(row: Row) -> str:
    typed = tags.split(row.text("tags", tags.LONGEST_TAGS))
    text = tags.join(tag for tag in typed if not cells.is_blank(tag))
    if len(text) > tags.LONGEST_TAGS:
        row.refuse(_("the tags are longer than %(most)s characters."), most=tags.LONGEST_TAGS)
    return text


def _read(row: Row, source: Source) -> Person:
    fields: dict[str, Any] = _names(row, source)
    has = row.places.keys() | row.cells.keys()
    for column in has & {"team", "club"}:
        text = row.text(column, LONGEST_NAME)
        # In our own exports, even "None" is a name.
        exact = source.has("struck") or text in source.teams
        exact |= source.as_written and not cells.is_blank(text)
        fields[column] = "" if cells.is_nobodys(text) and not exact else text
    readers = {
        "country": lambda cell: country(source.chosen(cell, "country")),
        "ema_id": cells.ema_number,
        "status": _status,
    }
    for column, read in readers.items():
        if column in has and (value := _optional(row, column, read, source)) is not None:
            fields[column] = value
    for status in ("substitute", "withdrawn"):
        if status in has:
            fields["status"] = status if row.get(status, cells.yes) else fields.get("status", "")
    active = fields.get("status") == "active"
    if fields.get("status") in ("active", "waiting"):  # a row that was ticked on waits no more
        fields["status"] = ""
    if source.has("tags"):
        fields["tags"] = _tags(row)
    if source.has("struck"):
        fields["struck"] = bool(row.get("struck", cells.yes))
    return Person(row, row.get("number", between(1, HIGHEST_NUMBER)), fields, active=active)


def _give_numbers(new: list[Person], source: Source) -> None:
    used = {*source.record.by_number, *(person.number or 0 for person in new)}
    start = max(used, default=0) + 1
    free = (n for n in count(start if start + len(new) <= HIGHEST_NUMBER else 1) if n not in used)
    for person in new:
        person.number = person.number or next(free)


def _compare(person: Person, known: PlayerRecord, decisions: Decisions) -> bool:
    """Say what the row changes about a player who is already there."""
    person.number = known.number
    person.fields |= _name_after(person, known)._asdict()
    decisions.keep(person, known)
    if known.struck and person.fields.get("status", known.status) != known.status:
        person.fields.setdefault("struck", False)  # or they would be neither seated nor ranked
    if len(person.name) > LONGEST_NAME:
        person.row.refuse(_("the name is longer than %(most)s characters."), most=LONGEST_NAME)
    differences = person.differences(known)
    for field, pair in differences.items():
        if field == "status":
            pair = (pair[0] and _(LABELS[pair[0]]), pair[1] and _(LABELS[pair[1]]))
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


def _warn_of_no_team(people: list[Person], source: Source) -> None:
    """A team may really be called "Solo"."""
    for column in () if source.has("struck") else ("team", "club"):
        typed = {person.row.cells.get(column, ""): person for person in people}
        worded = (c for c in typed if any(map(str.isalnum, c)) and c not in source.teams)
        for kept, alike in groupby(
            sorted(filter(cells.is_nobodys, worded), key=cells.is_blank),
            key=lambda cell: source.as_written and not cells.is_blank(cell),
        ):
            found = list(alike)
            text = _("in %(column)s, these were read as having none: %(cells)s.")
            if kept:
                text = _("in %(column)s, these were taken as names, as written: %(cells)s.")
            title = quoted(typed[found[0]].row.title(column))
            facts = {"column": title, "cells": some(map(quoted, found))}
            option = "" if all(map(cells.is_blank, found)) else "as-written"
            source.report.warnings.append(Remark(None, text % facts, option))


def _warn_of_guessed_countries(people: list[Person], source: Source) -> None:
    chosen = source.grid.table.choices.cells
    read = {p.row.cells.get("country", ""): p.fields.get("country") for p in people}
    guesses = {c: code for c, code in read.items() if code and c not in chosen and is_guess(c)}
    if guesses:
        source.report.unknown |= dict.fromkeys(guesses, "country")
        pairs = (f"{quoted(cell)} = {countries.name(code)}" for cell, code in guesses.items())
        text = _("these countries are guesses. Check them: %(countries)s.")
        source.report.warnings.append(Remark(None, text % {"countries": some(pairs, 20)}))


def _warn_of_odd_names(new: list[Person], everyone: list[Person], source: Source) -> None:
    """A note that looked like a row of data. Where most names are like it, it is how they are."""

    def is_odd(person: Person) -> bool:
        marked = re.search(r"[0-9?(]| [&/+–-] ", person.name)
        alone = sum(map(bool, person.row.cells.values())) == 1
        return bool(marked) or is_prose(person.name) or (alone and is_title_or_sum(person.name))

    def is_one_word(person: Person) -> bool:
        cased = person.name.lower() != person.name.upper()  # Korean names need no space
        return cased and len(tokens(person.name)) == 1

    odd_is_rare = sum(map(is_odd, everyone)) * 2 <= len(everyone)
    one_word_is_rare = sum(map(is_one_word, everyone)) * 2 < len(everyone)
    for person in () if source.has("struck") else new:
        if person.row.number in source.grid.table.lone_names:
            continue  # it has a warning already
        if (odd_is_rare and is_odd(person)) or (one_word_is_rare and is_one_word(person)):
            text = _("%(cell)s does not look like one person’s name, but was read as one.")
            remark = Remark(person.row.number, text % {"cell": quoted(person.name)}, "skip-row")
            source.report.warnings.append(remark)
