"""A phone's hands lined up with a sheet that has changed meanwhile, and the ways to go on.

Each choice holds the `changes` with which the phone sends its entry again.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from games.alignment import Pair, line_up
from games.messages import Breach
from games.table import Result, seat_of
from scoring.models.results import version
from scoring.read_model import HandRecord, Record, TableRecord
from scoring.services.following import identity, position
from scoring.services.hands import may_change, plays_at
from tournament.formatting import say
from tournament.ids import row_id
from tournament.rights import Actor, Right

Json = dict[str, Any]
# Of the lines on which both agree, those that are shown before and after a difference.
NEIGHBOURS = 1
# Above 1, so that two shifted accounts are paired by what they share.
MISCOPIED = 1.5


@dataclass(frozen=True)
class PhoneLine:
    result: Result | None  # None where it cannot be read
    hand: str | None = None  # its identity, if the phone had it from the server


class Clash:
    def __init__(self, record: Record, table: TableRecord, entry: Mapping[str, Any], by: Actor):
        self.record, self.table, self.entry, self.by = record, table, entry, by
        earlier = [self._read(line) for line in entry.get("earlier", ())]
        self.own = len(earlier)
        later = map(self._read, entry.get("later", ()))
        self.mine = [*earlier, self._read({"content": entry["content"]}), *later]
        self.pairs = self._line_up()

    def _read(self, line: Mapping[str, Any]) -> PhoneLine:
        game, hand, content = self.record.game, line.get("hand"), line.get("content")
        hand = hand if isinstance(hand, str) and hand.isdecimal() else None
        if not isinstance(content, dict):
            return PhoneLine(None, hand)
        seats = {}
        for name in game.seat_fields:
            if (number := content.get(name)) is not None:
                seats[name] = seat_of(self.table.play.stints, self._player(number))
        try:
            known = None not in seats.values()
            return PhoneLine(
                game.check_result(content | seats, self.record.rules) if known else None, hand
            )
        except Breach:
            return PhoneLine(None, hand)

    def _player(self, number: object) -> int | None:
        if local_id := self.entry.get("ids", {}).get(str(number)):
            return row_id(self.record.tournament.id, local_id)
        player = self.record.by_number.get(number) if type(number) is int else None
        return player.id if player else None

    def _same(self, line: PhoneLine, hand: HandRecord) -> bool:
        if line.hand and position(self.table, line.hand) is not None:
            return line.hand == identity(hand)
        counts = (hand.content, *filter(None, [hand.void]))
        return any(line.result and self.record.game.alike(line.result, one) for one in counts)

    def _line_up(self) -> list[Pair]:
        """Both accounts are cut after the last hand that they are known to share."""
        hands, (mine, theirs) = self.table.hands, self._shared()
        head = line_up(self.mine[:mine], hands[:theirs], self._same, MISCOPIED)
        tail = line_up(self.mine[mine:], hands[theirs:], self._same, MISCOPIED)
        moved = [(i if i is None else i + mine, j if j is None else j + theirs) for i, j in tail]
        return head + moved

    def _shared(self) -> tuple[int, int]:
        names = [line.hand for line in self.mine[: self.own]]
        known = [(self.own, self.entry.get("follows")), *reversed(list(enumerate(names, 1)))]
        for mine, name in known:
            if (
                name
                and (at := position(self.table, name)) is not None
                and at <= len(self.table.hands)
            ):
                return mine, at
        return 0, min(max(self.entry["number"] - 1 - self.own, 0), len(self.table.hands))

    def as_json(self) -> Json:
        return {"rows": list(self._rows()), "choices": list(self._choices())}

    def _agree(self, pair: Pair) -> bool:
        i, j = pair
        line, hand = None if i is None else self.mine[i], None if j is None else self.table.hands[j]
        return bool(
            line and hand and line.result and self.record.game.alike(line.result, hand.content)
        )

    def _differing(self) -> list[Pair]:
        """With this entry's own line. Hands that merely wait behind it are no difference."""
        # A phone tells only its last lines, and what comes before those is none either.
        whole = self.own >= self.entry["number"] - 1
        first = 0 if whole else next(n for n, (i, _j) in enumerate(self.pairs) if i is not None)
        last = max(n for n, (i, j) in enumerate(self.pairs) if i == self.own or j is not None)
        told = self.pairs[first : last + 1]
        return [pair for pair in told if pair[0] == self.own or not self._agree(pair)]

    def _rows(self) -> Iterator[Json]:
        differing = self._differing()
        marked = [n for n, pair in enumerate(self.pairs) if pair in differing]
        offset = self.entry["number"] - self.own
        for i, j in self.pairs[max(marked[0] - NEIGHBOURS, 0) : marked[-1] + NEIGHBOURS + 1]:
            hand = None if j is None else self.table.hands[j]
            number = hand.number if hand else (i or 0) + offset
            yield {
                "theirs": hand
                and {
                    "number": hand.number,
                    "what": self._describe(hand.content, number),
                    "by": hand.amended_by or hand.entered_by,
                },
                "mine": None
                if i is None
                else {"number": i + offset, "what": self._describe(self.mine[i].result, number)},
                "differs": (i, j) in differing,
                "asked": i == self.own,
            }

    def _describe(self, result: Result | None, number: int) -> str:
        game, players = self.record.game, self.record.players
        seats = range(len(game.seats_at(self.table.play)))
        sat = (self.table.player_at(seat, max(number, 1)) for seat in seats)
        names = [players[player].name if player else "–" for player in sat]
        return say(game.describe(result, names)) if result else "?"

    def _choices(self) -> Iterator[Json]:
        hands, result = self.table.hands, self.mine[self.own].result
        at = next(n for n, (i, _j) in enumerate(self.pairs) if i == self.own)
        before = sum(j is not None for _i, j in self.pairs[:at])
        rival = None if self.pairs[at][1] is None else hands[before]
        only_theirs = [hands[j] for i, j in self._differing() if i is None and j is not None]
        if rival is None:
            yield from self._put("both" if only_theirs else "add_mine", before)
        elif result in (rival.content, rival.void):
            yield self._choice("count_once", before)
        else:
            if not self._agree(self.pairs[at]):
                shared = (j for i, j in self.pairs[at:] if j is not None and self._agree((i, j)))
                yield from self._put("both_theirs_first", next(shared, len(hands)))
                yield from self._put("both_mine_first", before)
            if may_change(self.table, rival, self.by):
                seen = version(self.record.tournament.mark, rival.revision)
                changes = {"kind": "result", "hand": identity(rival), "seen": seen, "was": None}
                yield self._choice("use_mine", before, **changes)
        # The phone's later hands then follow the one that stands in this one's place.
        after = before + (rival is not None)
        if rival or any(result and self.record.game.alike(result, h.content) for h in only_theirs):
            yield self._choice("keep_theirs", after, give_up="aside")
        yield self._choice("to_desk", after, give_up="desk", line=before + 1, beside=not rival)

    def _put(self, word: str, before: int) -> Iterator[Json]:
        """Only an impartial referee may put a hand in among others, and only if there is room."""
        inserts = before < len(self.table.hands)
        lines = self.table.entered if inserts else self.table.hands
        full = len(lines) >= self.record.game.most_results_at(self.table.play)
        if full or not self._fits(before):
            return
        if not inserts or (self.by.may(Right.RULE) and not plays_at(self.table, self.by)):
            yield self._choice(word, before)

    def _fits(self, before: int) -> bool:
        """Whether this hand, and those that it moves down, would name only seats that play."""
        game, play = self.record.game, self.table.play
        moved = [self.mine[self.own].result or {}, *play.results[before:]]
        return not any(
            result.get(name) in game.sitting_out(play, number)
            for number, result in enumerate(moved, before + 1)
            for name in game.seat_fields
        )

    def _choice(self, word: str, before: int, **changes: Any) -> Json:
        place = {
            "follows": identity(self.table.hand(before)),
            "agreed": version(self.record.tournament.mark, self.table.revision),
            "kind": "result",
            "hand": None,
            "seen": None,
        }
        return {"word": word, "changes": place | changes}
