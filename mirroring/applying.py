"""Writing a batch into a copy, all or nothing. It is checked as a backup is."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import IO, Any

from django.db import connection, models, transaction
from django.utils.translation import gettext as _

from mirroring import credentials, protocol, receipts
from mirroring.packing import WHOLE, changed_models, checksum
from mirroring.protocol import Json
from organising.backups import checking, format, identity, retention
from registration.services import erasing
from scoring.models import Receipt
from scoring.read_model import record_of
from scoring.read_model.loading import load
from tournament import extras, history, signals
from tournament.errors import Refused
from tournament.history import rows
from tournament.models import Entry, Table, Tournament, Tracked, journal
from tournament.services import tournaments

# Of sign-ins and extras. Unlike rows, they are held in memory.
MOST_OTHER_BYTES = 16 * format.MEGABYTE

Ids = dict[type[Tracked], set[int]]


class Unequal(Refused):
    def __init__(self) -> None:
        super().__init__("unequal", _("The copy’s checksum differs from the tournament’s."))


@dataclass
class Batch:
    """What a first reading of the file shows. Its rows are read again as they are written."""

    file: IO[bytes]
    facts: Json
    written: Ids = field(default_factory=lambda: defaultdict(set))  # local ids
    removed: Ids = field(default_factory=lambda: defaultdict(set))
    entries: dict[int, datetime] = field(default_factory=dict)
    others: dict[str, list[list[Any]]] = field(default_factory=lambda: defaultdict(list))
    erases: bool = False  # so its sender has altered earlier entries too
    receipt: int = 0  # the sender's id of the last, once applied

    @property
    def whole(self) -> bool:
        return bool(self.facts["since"] == WHOLE)

    @property
    def models(self) -> set[type[Tracked]]:
        return {*self.written, *self.removed}

    def numbers_of(self, model: type[Tracked]) -> set[int]:
        return self.written.get(model, set()) | self.removed.get(model, set())

    @property
    def extras(self) -> str:
        more = self.others["credentials"] + self.others["extra"]
        return protocol.digest(more) if more else ""


_OTHERS = ("batch", "receipt", "credentials", "extra", "checksum")


def read(file: IO[bytes]) -> Batch:
    known = {rows.label(model): model for model in rows.tracked_models()}
    with format.read(file) as lines, checking.refusing_nonsense():
        batch = Batch(file, protocol.checked(protocol.Facts, next(lines)[1]))
        held = 0
        for line in lines:
            if line[0] == "row" and line[1] not in known:
                message = _("This site cannot store “%(kind)s”. Upgrade it, or add the plug-in.")
                raise Refused("other-release", message % {"kind": str(line[1])[:60]})
            if line[0] == "row":
                batch.written[known[line[1]]].add(checking.count(line[2]))
                if line[3] <= batch.facts["since"]:
                    raise ValueError("revision")
            elif line[0] == "edit" and line[4] is None and not batch.whole:
                batch.removed[known[line[1]]].add(checking.count(line[2]))
            elif line[0] == "entry":
                batch.entries[line[1]["revision"]] = datetime.fromisoformat(line[1]["at"])
                batch.erases |= line[1]["action"] == erasing.ACTION
            elif line[0] in _OTHERS and line[0] != "receipt":
                _check_room(held := held + len(json.dumps(line)))
                batch.others[line[0]].append(line)
    return batch


def _check_room(size: int) -> None:
    if size > MOST_OTHER_BYTES:
        message = _("A mirror holds %(limit)s MB of addresses, answers and sign-ins at most.")
        raise Refused("too-large", message % {"limit": MOST_OTHER_BYTES // format.MEGABYTE})


def apply(batch: Batch, slug: str, old: Tournament | None, site: str) -> Tournament:
    """`old` is the copy so far, and is locked. `site` is where the tournament is run."""
    with transaction.atomic():
        new = write(batch, slug, old, site)
        finish(batch, new, fresh=old is None)
    return new


def write(
    batch: Batch, slug: str, old: Tournament | None, site: str, pk: int | None = None
) -> Tournament:
    """The part that can run in a scratch file. `pk` is for a copy that is not here yet."""
    last = record_of(old) if old and not batch.whole and batch.entries else None
    with format.read(batch.file) as lines, checking.refusing_nonsense(), journal.switched_off():
        own = (line for line in lines if line[0] not in _OTHERS)
        new = checking.tournament_in(next(own), slug)
        new.run_at, new.past_terms = site, batch.facts["past_terms"]
        if old:
            _replace_rows(batch, old, new, own)
        else:
            new.pk = pk
            tournaments.insert(new)
            checking.insert(checking.rows_in(new, own, {}, []))
            _add_extras(batch, new)
        new.changed_at = batch.facts["changed_at"]
        with format.read(batch.file) as again:
            batch.receipt = receipts.load(new, (line for line in again if line[0] == "receipt"))
        new.save()
        if batch.whole:
            connection.check_constraints([model._meta.db_table for model in batch.written])
        if batch.whole or batch.entries:
            checking.check_it_reckons(load(new, last), batch.facts["since"])
        if any(sent != checksum(new) for _kind, sent in batch.others["checksum"][:1]):
            raise Unequal
    return new


def finish(batch: Batch, new: Tournament, *, fresh: bool) -> None:
    """The part that reads and writes the rest of this site, in the caller's transaction."""
    with checking.refusing_nonsense(), journal.switched_off():
        for _kind, keys in batch.others["credentials"][:1]:
            credentials.load(new, keys)
            new.save(update_fields=["code_offset"])
        if not fresh:
            _add_extras(batch, new)
        if batch.whole or batch.entries:
            signals.rows_arrived.send(None, tournament=new, models=batch.models)
        if batch.erases and not fresh:
            history.rewritten.send(Entry, tournament=new)
            erasing.drop_files(new)


def _add_extras(batch: Batch, tournament: Tournament) -> None:
    if batch.others["extra"]:
        extras.load(tournament, batch.others["extra"])
        _check_room(len(json.dumps(extras.lines(tournament.pk, everything=True))))


def _replace_rows(batch: Batch, old: Tournament, new: Tournament, lines: Iterator[Any]) -> None:
    """The tournament's own row stays, and with it all that this site keeps about it."""
    new.pk, new.code_offset, new._state.adding = old.pk, old.code_offset, False
    if batch.whole:
        secrets = _clear(batch, old)
    else:
        _check_follows(batch, old, new)
        new.mark = old.mark
        framed = batch.facts["frame_revision"] > old.revision or not all(
            model is Table or "table_id" in rows.fields(model) for model in batch.models
        )
        new.frame_revision = new.revision if framed else old.frame_revision
        secrets = checking.secrets_of(old, batch.written)
    before = set() if batch.whole else _tables_touched(batch, old)
    # Rows are lifted out and put in again, as two may have to exchange unique numbers.
    for model in batch.models:
        numbers = batch.numbers_of(model)
        journal.delete_without_cascade(model, [old.id_of(number) for number in numbers])
        _let_go(model, [old.id_of(n) for n in numbers - batch.written.get(model, set())])
    checking.insert(checking.rows_in(new, lines, secrets, []))
    # Only the tables that the batch holds are checked and loaded again.
    held = {old.id_of(number) for number in batch.numbers_of(Table)}
    if not batch.whole and (before | _tables_touched(batch, old)) - held:
        raise Unequal


def _tables_touched(batch: Batch, tournament: Tournament) -> set[int]:
    found: set[int] = set()
    for model in batch.models:
        if "table_id" in rows.fields(model):
            for some in journal.batches([tournament.id_of(n) for n in batch.numbers_of(model)]):
                own = journal.plain(model).filter(pk__in=some).exclude(table=None)
                found.update(own.values_list("table", flat=True))
    return found


def _check_follows(batch: Batch, old: Tournament, new: Tournament) -> None:
    expected = range(old.revision + 1, new.revision + 1)
    gap = len(batch.entries) != len(expected) or any(n not in expected for n in batch.entries)
    if gap or batch.erases or batch.facts["since"] != old.revision or new.revision < old.revision:
        raise Unequal
    unchanged = all(getattr(old, name) == getattr(new, name) for name in rows.fields(Tournament))
    if not batch.entries and (batch.written or not unchanged):
        raise Unequal


def _clear(batch: Batch, old: Tournament) -> dict[tuple[str, int], dict[str, Any]]:
    """Before a whole tournament. Returns the secrets that its rows keep."""
    latest = old.entries.values_list("revision", "at").first()
    if latest and batch.entries.get(latest[0]) != latest[1]:  # it holds what the sender does not
        retention.automatic(old, "mirror")
    same_event = identity.of_tournament(old).made == batch.entries.get(1)
    in_use = changed_models(old, WHOLE)
    secrets = checking.secrets_of(old, in_use) if same_event else {}
    for model in in_use:
        pks = journal.plain(model).filter(tournament=old).values_list("pk", flat=True)
        batch.removed[model] = {pk - old.id_of(0) for pk in pks}
    Entry.objects.filter(tournament=old).delete()
    Receipt.objects.filter(tournament=old).delete()
    return secrets


def _let_go(model: type[Tracked], pks: list[int]) -> None:
    """This site's own rows may point at those that have gone."""
    relations: Any = model._meta.get_fields(include_hidden=True) if pks else ()
    for relation in relations:
        if relation.auto_created and not relation.concrete:
            if issubclass(relation.related_model, Tracked):
                continue
            name = relation.field.name
            for some in journal.batches(pks):
                pointing = journal.plain(relation.related_model).filter(**{f"{name}__in": some})
                if relation.on_delete is models.SET_NULL:
                    pointing.update(**{name: None})
                elif relation.on_delete is not models.DO_NOTHING:
                    pointing.delete()
