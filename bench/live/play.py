"""The hands that a crowd watches, the pages that it has open, and which hand changes which."""

import csv
import io
import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from bench.live.hall import PLAYERS, SESSIONS, SLUG
from bench.live.sites import Site
from bench.live.viewers import Look

HANDS, TABLES = 16, PLAYERS // 4
# With their shares of the crowd. Release 0.1.0 has all of these.
PAGES = {
    "players/{player}/": 40,
    "standings/": 15,
    f"sessions/{SESSIONS}/tables/{{table}}/": 12,
    "standings/now/": 8,
    "tables/": 6,
    "": 4,
    f"sessions/{SESSIONS}/": 2,
    "statistics/": 2,
    "standings/teams/": 2,
    **dict.fromkeys(["standings/teams/now/", "standings/countries/", "screen/", "me/"], 1),
    **dict.fromkeys(["standings/countries/now/", "timetable/", "rulebook/"], 1),
    **dict.fromkeys(["standings/after/{session}/", "sessions/{session}/tables/1/"], 1),
}
LANGUAGES = {"en": 60, "de": 15, "fr": 10, "es": 10, "zh-hans": 5}


class Hand(NamedTuple):
    table: int
    number: int
    winner: int


def looks(viewers: int, ports: Sequence[int], languages: int) -> list[Look]:
    dice, spoken = random.Random(1), dict(list(LANGUAGES.items())[:languages])

    def look(number: int) -> Look:
        [page] = dice.choices(list(PAGES), PAGES.values())
        [language] = dice.choices(list(spoken), spoken.values())
        ends = {"player": PLAYERS, "table": TABLES, "session": SESSIONS - 1}
        path = page.format(**{name: dice.randint(1, last) for name, last in ends.items()})
        return Look(ports[number % len(ports)], SLUG, f"/t/{SLUG}/{path}", language)

    return [look(number) for number in range(viewers)]


def set_up(site: Site) -> list[Hand]:
    """Makes a last session whose tables are at every stage, and returns the hands still to come.

    Among those a table finishes with every 16th hand, and later more often.
    """
    site.make_demo(PLAYERS, SESSIONS - 1)
    seated = defaultdict(list)
    for row in csv.DictReader(io.StringIO(site.run("export", SLUG, "seating").lstrip("\ufeff"))):
        if int(row["session"]) == SESSIONS:
            seated[int(row["table"])].append(int(row["player"]))
    begun = {table: HANDS if table == TABLES else table % HANDS for table in seated}
    hands = [Hand(t, n, seated[t][n % 4]) for t in seated for n in range(1, HANDS + 1)]
    rows = (f"{SESSIONS},{t},{n},{8 + t % 20},{who},\n" for t, n, who in hands if n <= begun[t])
    head = "session,table,hand,value,winner,discarder\n"
    site.run("import", SLUG, "hands", "-", input=head + "".join(rows))
    to_come = (hand for hand in hands if hand.number > begun[hand.table])
    return sorted(to_come, key=lambda hand: (hand.number - begun[hand.table], hand.table))


def changed_by(hands: Sequence[Hand], paths: set[str]) -> dict[str, list[int]]:
    """For each page, the indexes of those hands that change what it is made from.

    They must have been played on this process's site. A hand that only seems to change a page
    makes its viewers seem to wait longer, and never shorter.
    """
    from django.urls import resolve

    from publishing.live.dependencies import inputs_of
    from publishing.live.watched import latest_public
    from publishing.pages import progress, rankings
    from publishing.pages.views.standings import KINDS
    from scoring.read_model.tables import reckoned

    def cut_to(record: Any, hand: Hand, count: int) -> Any:
        *earlier, last = record.sessions
        short = whole.table(SESSIONS, hand.table)
        short = reckoned(replace(short, entered=short.entered[:count]), record.game, record.rules)
        tables = tuple(short if table.id == short.id else table for table in last.tables)
        kept = {
            key: one for key, one in record.reckonings.items() if key[0] not in (None, SESSIONS)
        }
        return replace(record, sessions=(*earlier, replace(last, tables=tables)), reckonings=kept)

    def made_from(record: Any, match: Any) -> object:
        if match.kwargs.get("in_play"):
            entries = rankings.with_movement(KINDS[match.kwargs["kind"]][1], record, None, True)
            return entries, progress.tables_under_way(record)
        return inputs_of(record, match.url_name, match.kwargs) or object()

    record = whole = latest_public(SLUG)
    first_unplayed = {hand.table: hand for hand in reversed(hands)}
    for hand in first_unplayed.values():
        record = cut_to(record, hand, hand.number - 1)
    matches = {path: resolve(path) for path in paths}
    last = {path: made_from(record, match) for path, match in matches.items()}
    found = defaultdict(list)
    for index, hand in enumerate(hands):
        record = cut_to(record, hand, hand.number)
        for path, match in matches.items():
            if (now := made_from(record, match)) != last[path]:
                found[path].append(index)
            last[path] = now
    return found
