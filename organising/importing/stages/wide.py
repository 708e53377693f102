"""Headers that repeat: a column for each session, each table, or each person of a row."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from organising.importing.parsers import cells, vocabulary
from organising.importing.parsers.headers import HINT, key, mentions, tokens, words
from organising.importing.parsers.labels import SUFFIXES, Label, counted, label_of
from organising.importing.parsers.matching import Layout
from organising.importing.stages import contents
from organising.importing.stages.contents import share
from organising.importing.stages.given import Known
from organising.importing.stages.meanings import Meaning

PEOPLE = ("player", "name", "first_name")
# A header's number stands in `person` until the other headers say what it counts.
Found = dict[int, Meaning]


def count_headers(layout: Layout, row: Sequence[str], known: Known) -> int:
    """How many cells read as numbered headers. One alone is a title, or somebody's name."""
    if not layout.by_person or any(cells.is_whole(cell.strip()) for cell in row):
        return 0
    if any(known.players.named(cell) and not _parse(layout, cell, "") for cell in row):
        return 0
    found = [_parse(layout, cell, "") for cell in row if not layout.meant_by(cell)]
    kinds = Counter(tuple(map(bool, one.slot)) for one in found if one and any(one.slot))
    return max((count for count in kinds.values() if count > 1), default=0)


def corner(header: Sequence[str]) -> dict[str, str]:
    """`Round 2` as the first header, over the tables' numbers, is a heading too."""
    first, *rest = map(label_of, header or [""])
    alone = first.session and not first.table and not any(label.session for label in rest)
    return {"session": str(first.session)} if alone else {}


def spans(layout: Layout, upper: Sequence[str], lower: Sequence[str]) -> bool:
    """Whether two rows are one header, as `Round 1` and `Round 2` over `Table` and `Wind`."""
    read = _label if layout.by_session else lambda text: _person(layout, text)
    over = [at for at, cell in enumerate(upper) if layout.by_person and read(cell)]
    if len(over) < 2 or any(cells.is_whole(cell.strip()) for cell in upper):
        return False
    under = [cell for cell in lower[over[0] :] if cell.strip()]
    known = [c for c in under if layout.meant_by(c) or (layout.by_session and contents.wind(c))]
    # Under a header, "Player 1" is somebody.
    return len(known) * 2 > len(under) and not any(c[-1].isdigit() for c in known)


def joined(upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    """A header of the upper row counts for the columns to its right, up to the next one."""
    header, over = [], ""
    for top, bottom in zip_longest(upper, lower, fillvalue=""):
        over = top or over
        numbered = any(map(str.isdigit, over)) or _label(over)
        header.append(f"{over} {bottom}" if numbered and bottom else bottom or top)
    return header


def _label(text: str) -> bool:
    label = label_of(text)
    return bool(label.session or label.table) and len(label.rest) < 3


def _person(layout: Layout, text: str) -> bool:
    found = _parse(layout, text, "")
    return bool(found and found.person and found.field in PEOPLE)


def _parse(layout: Layout, title: str, o_means: str, seats: Sequence[str] = ()) -> Meaning | None:
    """None for a header that we do not know. The field is empty where it has only a number."""
    bare = HINT.sub(" ", title[:200]) if not any(map(str.isdigit, title)) else title
    label = label_of(bare) if layout.by_session else Label(rest=tuple(tokens(bare)))
    person, rest = 0, list(label.rest)
    for at, word in enumerate(rest):
        wind = contents.wind(word).replace("O", o_means)
        person = seats.index(wind) + 1 if wind in seats else counted(word) * (word != "first")
        if person and not (layout.meant_by(title) and not word.isdigit() and wind not in seats):
            suffix = at + 2 < len(rest) and rest[at + 1] in words(SUFFIXES)
            del rest[at : at + 1 + suffix]
            break
        person = 0
    named = [word for word in rest if word not in words(vocabulary.MEMBER)]
    if not person and not label.session and not label.table:
        meant = layout.meant_by(title)
    elif named:
        meant = layout.meant_by(" ".join(named))
    else:
        someone = "name" if layout.bare else "player"
        return Meaning(someone if rest else "", label.session, label.table, person)
    if label.session and named in (["t"], ["w"]):
        return Meaning("table" if named == ["t"] else "seat", label.session)
    if person and layout.by_session and (named == ["id"] or mentions(title, "seat, place")):
        return Meaning("player", label.session, label.table, person)
    fields = [column for _rank, column, _word in sorted(meant) if not column.startswith("seat_")]
    return Meaning(fields[0], label.session, label.table, person) if fields else None


def numbered(
    layout: Layout, header: Sequence[str], samples: Sequence[list[str]], known: Known
) -> Found:
    """The meaning of each column that belongs to one session, table or person, by its place."""
    winds = {contents.wind(word) for title in header for word in tokens(title)[-2:]}
    o_means = contents.meaning_of_o(winds)
    complete = layout.by_session and {w.replace("O", o_means) for w in winds} >= {*known.seats}
    seats = known.seats if complete else ()
    parsed = {at: _parse(layout, title, o_means, seats) for at, title in enumerate(header) if title}
    found = {at: meaning for at, meaning in parsed.items() if meaning}
    if layout.by_session:
        if corner(header) and len([m for m in found.values() if m.person]) >= len(known.seats):
            found[0] = Meaning("table")
        if len(known.seats) == 2:
            rivals = (
                at for at, title in enumerate(header) if key(title) in words(vocabulary.OPPONENT)
            )
            found |= dict.fromkeys(rivals, Meaning("player", person=2))
        _spread(found, header, samples, known)
    else:
        _settle_team(found, header, samples)
    _count_repeats(found, header, layout, known)
    if layout.by_session:
        _settle_numbers(found, layout, samples, known)
    people = {m.person for m in found.values() if m.person and m.field in PEOPLE}
    if layout.bare and max(people, default=0) < 2:
        return {}
    # Beside "Name 2" and "Name 3", "Name" is the first.
    for at, meaning in found.items():
        others = {m.person for m in found.values() if m.field == meaning.field and m.person}
        own = meaning.field in ("ema_id", "number", *PEOPLE, "last_name") and layout.bare
        if not any(meaning.slot) and people and 1 not in others and (others or own):
            found[at] = meaning._replace(person=1)
    return {at: m for at, m in found.items() if m.field and (any(m.slot) or m.field == "table")}


def _spread(
    found: Found, header: Sequence[str], samples: Sequence[list[str]], known: Known
) -> None:
    """`Table 1` stands over the columns to its right that have no header of their own."""
    for start, meaning in list(found.items()):
        if meaning.field or meaning.person or not any(meaning.slot):
            continue
        end = start + 1
        while end < len(samples) and not "".join(header[end : end + 1]):
            end += 1
        used = [at for at in range(start, end) if any(samples[at])]
        for person, at in enumerate(used, 1):
            whole_table = len(used) == len(known.seats)
            found[at] = Meaning("player", *meaning.slot[:2], person) if whole_table else meaning


def _settle_team(found: Found, header: Sequence[str], samples: Sequence[list[str]]) -> None:
    for at, meaning in found.items():
        if meaning.field in ("", "name") and share(samples[at], cells.is_whole) > 0.5:
            found[at] = meaning._replace(field="number" if meaning.field and meaning.person else "")
    people = {m.person for m in found.values() if m.field in PEOPLE}
    for at, title in enumerate(header):
        captain = mentions(title, vocabulary.CAPTAIN) and share(samples[at], contents.is_name) > 0.5
        if captain and at not in found and people and people.isdisjoint((0, 1)):
            found[at] = Meaning("name", person=1)


def _count_repeats(found: Found, header: Sequence[str], layout: Layout, known: Known) -> None:
    """In `Player, Score, Player, Score` the second of each belongs to the second person."""
    plain = {at: key(header[at]) for at, m in found.items() if not any(m.slot) and m.field}
    counts = Counter(plain.values())
    size = len({m.person for m in found.values() if m.person and m.field in ("", *PEOPLE)})
    if not size:
        size = max((counts[w] for at, w in plain.items() if found[at].field in PEOPLE), default=0)
        # Two columns called "Name", and no more, may as well be two parts of one.
        lists = layout.bare and list(counts.values()).count(size) > 1
        if not lists and not (layout.by_session and size == len(known.seats)):
            return
    seen = Counter[str]()
    for at, word in plain.items():
        if counts[word] == size > 1:
            seen[word] += 1
            found[at] = found[at]._replace(person=seen[word])


def _settle_numbers(
    found: Found, layout: Layout, samples: Sequence[list[str]], known: Known
) -> None:
    """Say what each number counts, and what a column holds that has nothing but a number."""
    plain = {meaning.field for meaning in found.values() if not any(meaning.slot)}
    people = any(m.person and m.field == "player" for m in found.values())
    one_each = bool(plain & {"player", "last_name"}) and not people and "session" not in plain
    seats = {m.person for m in found.values() if not m.field} >= {*range(1, len(known.seats) + 1)}
    scored = any(m.person and m.field == "points" for m in found.values())
    for at, meaning in found.items():
        field, session, table, person = meaning
        if one_each and not session and not (seats and "table" in plain):
            # Beside a column of players, "Table 2" is the table in session 2.
            field, session, table, person = field or "table" * bool(table), table or person, 0, 0
        if not field and (session or table or person):
            field = _field(Meaning("", session, table, person), layout, samples[at], known, scored)
        found[at] = Meaning(field, session, table, person)


def _field(meaning: Meaning, layout: Layout, sample: list[str], known: Known, scored: bool) -> str:
    if "points" in layout.columns:
        if meaning.person:
            return "player" if scored or share(sample, known.players.named) > 0.5 else "points"
        unplayed = share(sample, lambda cell: cell != "0") == 0
        return "table_points" if contents.are_table_points(sample) and not unplayed else "points"
    if contents.are_tables(sample, known):
        return "players"
    if meaning.person or meaning.table or share(sample, known.players.named) > 0.5:
        return "player"
    return "seat" if share(sample, contents.wind) > 0.8 else "table"
