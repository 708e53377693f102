"""Stage 2, continued: know a column by its cells, where its header says too little."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import pairwise

from organising.importing.parsers import cells, layouts, vocabulary
from organising.importing.parsers.countries import is_country
from organising.importing.parsers.headers import key, mentions, tokens, words
from organising.importing.parsers.labels import label_of
from organising.importing.parsers.matching import is_part_or_whole
from organising.importing.stages import contents
from organising.importing.stages.columns import MOST, Columns
from organising.importing.stages.contents import share
from organising.importing.stages.meanings import Meaning


def by_cells(found: Columns) -> None:
    """Correct what the headers seemed to say, and give a meaning to the columns that have none."""
    for step in (_of_people,) if found.layout.bare else (_of_players, _of_address, _of_figures):
        step(found)
    _of_questions(found)


def _of_questions(found: Columns) -> None:
    """A known word among unknown ones counts in a question, or for a column that is needed."""
    for at in found.free():
        title, sample = found.header[at], found.samples[at]
        asked = title.rstrip(" *").endswith(("?", "？")) or len(tokens(title)) > 3
        asked &= not mentions(title, vocabulary.CAPTAIN)
        for _tier, name, _word, _rest in found.within(at):
            needed = name in {*found.layout.lacks(list(found.fields))}
            worded = name in ("team", "club", "first_name", "last_name") and asked
            answers = share(sample, lambda c: cells.is_yes_or_no(c) or cells.is_whole(c)) < 0.5
            # "After round 2" is about one session, and does not say which a row's is.
            about_one = name in ("session", "table") and any(label_of(title)[:2])
            if name not in found.fields and not about_one and (needed or (worded and answers)):
                found.codes[at] = name
                found.guessed.add(at)
                break


def _of_people(found: Columns) -> None:
    samples, codes = found.samples, found.codes
    # "Stato" is a status or a country.
    at = _place(found, "status")
    if at is not None and "country" not in codes and share(samples[at], is_country) > MOST:
        codes[at] = "country"
    # "Do you have an EMA number?"
    at = _place(found, "ema_id")
    if at is not None and share(samples[at], lambda c: key(c) in words(vocabulary.YES)) > 0.3:
        codes[at] = ""
    found.guess("country", lambda at: found.unknown(at) and share(samples[at], is_country) >= MOST)
    found.guess("ema_id", lambda at: share(samples[at], contents.is_ema_number) >= MOST)
    found.guess("status", lambda at: _are_statuses(samples[at]) and found.header[at])
    if found.layout.lacks(list(found.fields)):
        _of_questions(found)
    _of_names(found)
    found.guess(
        "number",
        lambda at: found.unknown(at) and _are_start_numbers(found, at),
        not any(found.header),
    )


def _are_statuses(sample: list[str]) -> bool:
    return share(sample, lambda cell: cells.status(cell) is not None) == 1 and any(
        cells.status(cell) in ("substitute", "withdrawn", "waiting") for cell in sample
    )


def _of_names(found: Columns) -> None:
    samples, codes, header = found.samples, found.codes, found.header
    used = [at for at, sample in enumerate(samples) if any(sample)]
    if (
        not any(header)
        and len(texts := [a for a in found.free() if not contents.numbers_in(samples[a])]) == 1
    ):
        found.guess("name", texts.__contains__, sure=True)
    elif not any(header) and len(used) == 1:
        found.guess("name", used.__contains__, sure=True)

    def names(at: int, test: Callable[[str], bool] = contents.is_name) -> bool:
        filled = list(filter(None, samples[at]))
        varied = len(set(filled)) > len(filled) * 0.6 and len(filled) > len(samples[at]) * 0.8
        return found.unknown(at) and varied and share(filled, test) >= MOST

    if found.fields.isdisjoint(("name", "first_name", "last_name")):
        found.guess("name", lambda at: names(at, contents.is_full_name))
        if "name" not in codes:
            found.guess(
                "first_name", lambda at: names(at) and at + 1 in filter(names, found.free())
            )
    # Half a name, with the other half beside it under a header that we do not know.
    halves = [at for at, code in enumerate(codes) if code in ("name", "first_name", "last_name")]
    if len(halves) != 1 or ((half := halves[0]) in found.by_hand and codes[half] == "name"):
        return
    single = share(samples[half], lambda cell: len(tokens(cell)) == 1) >= MOST
    if codes[half] == "name" and not (single and is_part_or_whole(header[half])):
        return
    for other in (at for at in found.free() if abs(at - half) == 1 and names(at)):
        if codes[half] == "name":
            codes[half] = "first_name" if half < other else "last_name"
        codes[other] = "last_name" if codes[half] == "first_name" else "first_name"
        found.guessed.add(other)
        return


def _are_start_numbers(found: Columns, at: int) -> bool:
    numbers, rows = contents.numbers_in(found.samples[at]), len(found.samples[at])
    if len(set(numbers)) != len(numbers) or len(numbers) < max(3, rows * 0.8) or min(numbers) < 1:
        return False
    # Of a long list we see only the top, and its numbers may be in any order.
    if max(numbers) > (2 * rows + 2 if rows < 200 else 5000):
        return False
    # A guess must not give a known player's number to someone else.
    players = found.known.players
    parts = filter(None, map(found.of, ("name", "first_name", "last_name")))
    for cell, *name in zip(found.samples[at], *parts, strict=True):
        holder, namesakes = players.get(cell), players.named(" ".join(name))
        if (holder or namesakes) and holder not in namesakes:
            return False
    return True


def _of_players(found: Columns) -> None:
    known, samples, codes = found.known, found.samples, found.codes
    players = known.players
    if "players" in found.layout.columns:
        if (at := _place(found, "player")) is not None and contents.are_tables(samples[at], known):
            codes[at] = "players"
        _of_unheaded_tables(found)
    named = [at for at in found.free() if share(samples[at], players.named) >= MOST]
    if "player" not in found.fields and "team" not in found.fields:
        found.guess("player", named.__contains__)
    for name in (name for name in layouts.PEOPLE if name in codes):
        found.guess(f"{name}_check", partial(_says_again, found, name), sure=True)
    found.rivals = {n: two for n, two in found.rivals.items() if not all(codes[at] for at in two)}


def _of_unheaded_tables(found: Columns) -> None:
    """Whole tables in a row, under no header or under ones that we do not know."""
    known, samples, seats = found.known, found.samples, len(found.known.seats)
    if any(m.person or m.table or m.session or m.field == "players" for m in found.meanings):
        return
    tables = [at for at in found.free() if contents.are_tables(samples[at], known)]
    for table, at in enumerate(tables if "player" not in found.codes else (), 1):
        found.codes[at] = Meaning("players", table=table * (len(tables) > 1)).code
    labelled = not any(found.header) and share(samples[0], lambda c: any(label_of(c)[:2])) == 1
    test = known.players.get if labelled else known.players.named
    player = _place(found, "player")
    places = sorted([*found.free(), *([] if player is None else [player])])
    people = [at for at in places if share(samples[at], test) >= MOST]
    if people and len(people) % seats == 0 and (len(people) == seats or not any(found.header)):
        if "player" in found.codes:
            found.codes[found.codes.index("player")] = ""
        for place, at in enumerate(people):
            table, seat = divmod(place, seats)
            many = len(people) > seats
            code = Meaning("player", 0, table + 1, seat + 1).code
            found.codes[at] = code if many else layouts.seat_column(known.seats[seat])
        found.rivals.pop("player", None)


def _place(found: Columns, name: str) -> int | None:
    """Of a column whose meaning we may still change."""
    at = found.codes.index(name) if name in found.codes else None
    return None if at in found.by_hand else at


def _says_again(found: Columns, name: str, at: int) -> bool:
    """Whether the column gives by name the people that another gives by number, or the reverse."""
    players, pairs = found.known.players, zip(found.of(name), found.samples[at], strict=True)
    both = [(one, other) for one, other in pairs if one and other]
    if not both or any(cells.is_whole(one) == cells.is_whole(other) for one, other in both[:1]):
        return False
    title = found.header[at]
    # "No." may only count the rows, but "Name" and "Start number" say what they are.
    headed = any(
        column == name and rank[1] < 4 for rank, column, _w in found.layout.meant_by(title)
    )
    agreeing = sum(players.get(one) is players.get(other) is not None for one, other in both)
    return headed or agreeing * 2 >= len(both)


def _of_address(found: Columns) -> None:
    """The session, the table and the seat."""
    samples, known = found.samples, found.known
    if (at := _place(found, "seat")) is not None and mentions(found.header[at], vocabulary.RANK):
        scores = f"{vocabulary.SCORE}, {vocabulary.POINTS}, {vocabulary.RESULT}, tp"
        if contents.numbers_in(samples[at]) and any(
            mentions(found.header[other], scores)
            or contents.are_scores(samples[other], len(known.seats))
            for other in found.free()
        ):
            found.codes[at] = ""  # beside scores, "Place" is how they finished
    if not any(meaning.person for meaning in found.meanings):
        found.guess("seat", lambda at: share(samples[at], contents.wind) == 1 < len({*samples[at]}))
    for name in ("session", "table"):
        if not any(getattr(meaning, name) for meaning in found.meanings):
            found.guess(name, _labelled(found, name), sure=True)

    def sessions(at: int) -> bool:
        numbers = contents.numbers_in(samples[at])
        rising = numbers == sorted(numbers) or "offence" in found.layout.columns
        named = len(tokens(found.header[at])) == 1
        return (
            named
            and bool(numbers)
            and rising
            and 1 <= min(numbers) <= max(numbers) <= known.sessions
        )

    def tables(at: int) -> bool:
        seats, sizes = len(known.seats), Counter(filter(None, samples[at])).values()
        by_table = any(m.person or m.field == "players" for m in found.meanings)
        numbered = share(samples[at], lambda c: c.isdigit() or (len(c) == 1 and c.isupper())) == 1
        return numbered and (by_table or sum(n % seats == 0 for n in sizes) * 2 > len(sizes))

    if "session" not in found.fields:
        found.guess("session", lambda at: found.unknown(at) and sessions(at))
    lacking = found.layout.lacks(list(found.fields))
    for name in {"hand", "deal"} & {*lacking} if "table" in found.fields else ():
        found.guess(name, lambda at: _count_up(contents.numbers_in(samples[at])))
    told = "table" in found.from_headings or any(meaning.table for meaning in found.meanings)
    if "players" in found.layout.columns and not told:
        found.guess(
            "table",
            lambda at: (found.unknown(at) or "player" not in found.codes) and tables(at),
        )


def _count_up(numbers: list[int]) -> bool:
    """From 1, and from 1 again at each table."""
    steps = pairwise([0, *numbers])
    return 2 in numbers and all(number in (1, before + 1) for before, number in steps)


def _labelled(found: Columns, name: str) -> Callable[[int], bool]:
    return lambda at: share(found.samples[at], lambda cell: getattr(label_of(cell), name)) == 1


def _of_figures(found: Columns) -> None:
    samples, codes, seats = found.samples, found.codes, len(found.known.seats)
    if "offence" in found.layout.columns:
        # "Penalty" holds the offence or the amount.
        if (at := _place(found, "offence")) is not None and share(
            samples[at], cells.is_whole
        ) > MOST:
            codes[at] = "" if "points" in codes else "points"
        found.guess(
            "points",
            lambda at: (
                mentions(found.header[at], vocabulary.PENALTY) and contents.numbers_in(samples[at])
            ),
            True,
        )
    if "penalty" not in found.layout.columns:
        return
    if (at := _place(found, "penalty")) is not None and share(
        samples[at], lambda cell: not cells.is_whole(cell)
    ) > 0.5:
        codes[at] = ""
    # "Points" may be table points, with the scores under a header that we do not know.
    scores = [at for at in found.free() if contents.are_scores(samples[at], seats)]
    at = _place(found, "points")
    if scores and at is not None and contents.are_table_points(samples[at]):
        codes[at] = "" if "table_points" in codes else "table_points"
    found.guess("points", scores.__contains__)
    by_session = any(meaning.session for meaning in found.meanings)
    if by_session:
        # A penalty of no session, or the sum of all table points, belongs to none of the rows.
        for at in filter(None, (_place(found, "penalty"), _place(found, "table_points"))):
            codes[at] = ""
    if by_session or "penalty" in codes:
        totals = words(f"{vocabulary.SUM_ROW}, net, final, total score, total points")
        found.guess("total", lambda at: key(found.header[at]) in totals, sure=True)
