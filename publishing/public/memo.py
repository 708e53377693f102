"""Keeps what was worked out for one record, so that pages of the next need not do it again."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

from scoring.read_model import Record

T = TypeVar("T")

KEPT_TOURNAMENTS = 8
# Of HTML, for all of them together.
MAX_FRAGMENT_BYTES = 48 * 1024 * 1024
ENTRY_BYTES = 400


class Memo:
    """Serves all records with the same settings, rules, players and teams, so no entry names those.

    An entry holds its inputs beside its value, and only the latest of each name is kept.
    """

    def __init__(self, basis: object) -> None:
        self.basis = basis
        self.values: dict[Hashable, tuple[object, Any]] = {}
        self.fragments: dict[Hashable, tuple[object, Any, int]] = {}  # and their sizes
        self.size = 0

    def keep_fragment(
        self, name: Hashable, inputs: object, content: object, length: int, entries: int = 1
    ) -> None:
        old, size = self.fragments.pop(name, None), length + entries * ENTRY_BYTES
        self.fragments[name] = inputs, content, size
        self.size += size - (old[2] if old else 0)
        if sum(memo.size for memo in list(_latest.values())) > MAX_FRAGMENT_BYTES:
            max(list(_latest.values()), key=lambda memo: memo.size).forget_oldest()

    def forget_oldest(self) -> None:
        """Only a part, or a crowd that needs a little too much would have all rendered anew."""
        entries = list(self.fragments.copy().items())
        self.fragments = dict(entries[len(entries) // 8 + 1 :])
        self.size = sum(size for _inputs, _content, size in list(self.fragments.values()))


_latest: dict[int, Memo] = {}
_of_record: WeakKeyDictionary[Record, tuple[Memo, dict[Hashable, Any]]] = WeakKeyDictionary()


def memo_of(record: Record) -> Memo:
    return _kept_for(record)[0]


def remembered(record: Record, name: Hashable, inputs: object, work: Callable[[], T]) -> T:
    """The result of `work`, which is done again only when `inputs` have changed."""
    values = memo_of(record).values
    if (entry := values.get(name)) is None or (entry[0],) != (inputs,):  # tuples try `is` first
        entry = values[name] = inputs, work()
    return cast(T, entry[1])


def once(record: Record, name: Hashable, work: Callable[[], T]) -> T:
    """The result of `work`, for all pages and languages of one record. It must not hold that."""
    values = _kept_for(record)[1]
    if name not in values:
        values[name] = work()
    return cast(T, values[name])


def _kept_for(record: Record) -> tuple[Memo, dict[Hashable, Any]]:
    if (kept := _of_record.get(record)) is None:
        basis = record.tournament, record.game, record.rules, record.players, record.teams
        memo = _latest.pop(record.tournament.id, None)
        if memo is None or memo.basis != basis:
            memo = Memo(basis)
        _latest[record.tournament.id] = memo
        for oldest in list(_latest)[:-KEPT_TOURNAMENTS]:
            if dropped := _latest.pop(oldest, None):
                dropped.fragments, dropped.size = {}, 0
        kept = _of_record[record] = memo, {}
    return kept
