import csv
import io
from datetime import date

import pytest
from django.core.management import CommandError, call_command

from clubs import exports
from clubs.importing.reading import Upload, read_games
from clubs.models import Person
from clubs.read_model import club_of
from games.clubs.played import Played, Score
from games.clubs.ratings import Danish, replay
from organising.history.undoing import undo
from organising.importing.parsers.cells import BadCell
from organising.importing.parsers.dates import day_reader
from organising.importing.report import BadFile, Report
from publishing.exports.writers import FORMATS, as_csv
from tests.clubs.club_factories import file_of, load, make_club, played, ratings, start
from tests.factories import edit, play, win
from tournament.registry import GAMES
from tournament.rights import CONSOLE

pytestmark = pytest.mark.django_db

ONE = "1 2025-01-07 4 A:41 B:-41 C:0 D:0"
TWO = "2 2025-01-07 2 A:10 B:20 C:30 D:40 E:-100"
THREE = "3 2025-01-14 1 E:5 B:-5 C:0 D:0"


@pytest.fixture
def club():
    return make_club(members="")


def counts(report):
    return {name: count for name, count in report.counts.items() if count}


def games(club):
    return as_csv(exports.games(club_of(club))).decode()


def as_if_imported_at_once(club, *lines):
    fresh = make_club("fresh", members="")
    load(fresh, file_of(*lines))
    return ratings(club) == ratings(fresh)


def test_the_commands_make_a_club_import_games_and_export_them(tmp_path):
    def club(*arguments):
        call_command("club", *arguments, stdout=(out := io.StringIO()))
        return out.getvalue().splitlines()

    (file := tmp_path / "games.csv").write_text(
        file_of("7 2025-01-07 4 A:-143 B:19 C:173 D:-49", THREE)
    )
    club("create", "jade", "--name", "Jade")
    assert club("import", "jade", "games", str(file)) == ["Games: 2 new. New people: 5."]
    assert club("export", "jade", "games", "--on", "2025-01-07") == [
        "game,date,winds,player,points,rating_before,rating_after,player_number",
        "7,2025-01-07,4,A,-143,0.00,-3.49,1",
        "7,2025-01-07,4,B,19,0.00,0.46,2",
        "7,2025-01-07,4,C,173,0.00,4.22,3",
        "7,2025-01-07,4,D,-49,0.00,-1.20,4",
    ]
    assert club("export", "jade", "ratings")[:2] == [
        "rank,name,rating,games,player_number",
        "1,C,4.20,2,3",
    ]
    assert club("export", "jade", "ladder")[1] == "1,C,5.5,173,2,2,1,0,0,3"
    assert Person.objects.count() == 5
    with pytest.raises(CommandError, match="is a club"):
        call_command("export", "jade", "standings")


def test_the_danish_games_give_every_published_rating(shared, club):
    """All of them through the reader and the formula, and the first of them through the club."""
    text = (shared / "data/club/games.csv").read_text("utf-8")
    published = [float(row["rating_after"]) for row in csv.DictReader(io.StringIO(text))]
    read = read_games(Upload("", text.encode()), GAMES["mcr"], club.rules, Report(""))
    every = (
        Played(
            0, g.day, g.winds, tuple(Score(n, p, 1) for n, p in zip(g.named, g.points, strict=True))
        )
        for g in read
    )
    assert [round(r, 2) for one in replay(every, Danish()) for r in one.after] == published
    assert len(published) == 25_294
    load(club, text[: text.index("\n301,")])
    stored = [float(row[6]) for row in exports.games(club_of(club)).rows]
    assert stored == published[: len(stored)] and len(stored) > 1200


def test_the_same_file_twice_changes_nothing_but_two_equal_games_are_two(club):
    text = file_of(ONE, "2" + ONE[1:])
    assert counts(load(club, text)) == {"new": 2}
    again = load(club, text)
    assert (counts(again), again.entry, len(club_of(club).games)) == ({"same": 2}, None, 2)


def test_an_equal_game_under_a_new_number_in_a_later_file_is_added_with_a_warning(club):
    load(club, file_of(ONE))
    report = load(club, file_of("2" + ONE[1:]))
    assert (counts(report), len(report.warnings)) == ({"new": 1}, 1)


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        ([ONE, TWO, THREE, "4 2025-01-21 4 A:1 B:-1 C:0 F:0"], {"same": 3, "new": 1}),
        ([ONE.replace("A:41 B:-41", "A:14 B:-14"), TWO, THREE], {"same": 2, "changed": 1}),
        ([ONE.replace("D:", "E:"), TWO.replace(" 2 ", " 3 "), THREE], {"same": 1, "changed": 2}),
        ([ONE.replace("01-07", "01-21"), TWO, THREE], {"same": 2, "changed": 1}),
        ([TWO, ONE, THREE], {"same": 1, "changed": 2}),
        ([ONE, "9 2025-01-07 4 A:400 B:-400 C:0 D:0", TWO, THREE], {"same": 3, "new": 1}),
        (
            ["1 2025-01-07 4 A:400 B:-400 C:0 D:0", "2" + ONE[1:], "3" + TWO[1:], "4" + THREE[1:]],
            {"same": 3, "new": 1},
        ),
    ],
    ids=["more", "points", "name and length", "date", "order", "put between", "renumbered"],
)
def test_a_later_file_leaves_the_club_as_if_it_were_the_only_one(club, later, expected):
    load(club, file_of(ONE, TWO, THREE))
    before = ratings(club)
    report = load(club, file_of(*later))
    assert counts(report) == expected
    assert as_if_imported_at_once(club, *later)
    assert counts(load(club, file_of(*later))) == {"same": len(later)}
    undo(report.entry, by=CONSOLE)
    assert ratings(club) == before


def test_files_that_each_count_from_one_add_up_and_a_late_game_mends_what_follows(club):
    other, late = "1 2025-01-07 4 E:9 F:-9 G:0 A:0", "1 2024-12-31 4 A:41 B:-41 C:0 D:0"
    for lines in ([ONE, THREE], [other], [late]):
        assert counts(load(club, file_of(*lines))) == {"new": len(lines)}
    assert as_if_imported_at_once(club, late, ONE, "2" + other[1:], THREE)


@pytest.mark.parametrize("form", ["csv", "json", "xlsx"])
def test_an_export_is_known_again_and_fills_an_empty_club(form):
    club = make_club()
    load(club, file_of(ONE))
    played(club, day=date(2025, 1, 7), points=(8, -8, 0, 0))
    play(start(club, "EFGH", 1), *[win(8, 0)] * 4)
    data = FORMATS[form].write(exports.games(club_of(club)))
    assert counts(load(club, data)) == {"same": 3}
    load(fresh := make_club("fresh", members=""), data)
    assert games(fresh) == games(club)


def test_an_old_file_does_not_bring_back_the_name_of_someone_who_is_anonymous(club):
    load(club, file_of(ONE))
    edit(club.player_set.get(name="A"), name="Anonymous", anonymous=True)
    with pytest.raises(BadFile, match="stand-in name"):
        load(club, file_of(ONE))
    assert not club.player_set.filter(name="A").exists()


def test_a_file_never_overwrites_a_game_that_has_hands():
    club = make_club()
    play(start(club, winds=1, day=date(2025, 1, 7)), *[win(8, 0)] * 4)
    with pytest.raises(BadFile, match="has hands or penalties"):
        load(club, file_of(ONE))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            file_of(ONE, "2 2025-01-07 4 A:1 B:0 C:0 D:0"),
            "row 6: game 2 of 2025-01-07: The points sum to +1",
        ),
        (file_of("1 2025-01-07 4 A:0 B:0 C:0"), "takes 4 to 7 players, and this has 3"),
        (file_of("1 2025-01-07 5 A:0 B:0 C:0 D:0"), "1 to 4 wind rounds"),
        (file_of("1 2025-01-07 0 A:0 B:0 C:0 D:0"), "1 to 4 wind rounds"),
        (file_of("1 2025-01-07 4 A:0 B:0 C:0 a:0"), "the same player twice"),
        (file_of("1 2025-02-30 4 A:0 B:0 C:0 D:0"), "row 2: “2025-02-30” is not a date"),
        (file_of("1 4-jui-2025 4 A:0 B:0 C:0 D:0"), "is not a date"),
        (file_of("1 Mar-25 4 A:0 B:0 C:0 D:0"), "is not a date"),
        (file_of(ONE, THREE).replace("2025-01-14", ""), "row 6: “date” is empty"),
        (file_of(ONE.replace("C:0", "C:")), "row 4: “points” is empty"),
        (file_of(ONE.replace("C:0", "C:0,5")), "row 4: it has more cells"),
        (file_of(ONE.replace("41", "100000")), "five digits"),
        (file_of(ONE).replace("4,D", "2,D"), "differ in “winds”"),
        (file_of(ONE).replace("date", "when"), "no column is headed date"),
        ("", "the file is empty"),
    ],
)
def test_a_bad_file_names_the_row_and_the_cause_and_changes_nothing(club, text, message):
    with pytest.raises(BadFile) as refusal:
        load(club, text)
    assert message in refusal.value.message
    assert (club.player_set.count(), Person.objects.count(), club_of(club).games) == (0, 0, [])


def test_points_that_do_not_balance_count_as_written_and_a_dry_run_leaves_nothing(club):
    text = file_of("1 2025-01-07 4 A:41 B:0 C:0 D:0")
    assert counts(load(club, text, as_written=True, dry_run=True)) == {"new": 1}
    assert (ratings(club), Person.objects.count()) == ({}, 0)
    load(club, text, as_written=True)
    assert ratings(club) == {"A": 1, "B": 0, "C": 0, "D": 0}


def test_a_typed_file_may_have_a_title_other_headers_and_a_games_number_once(club):
    text = "Club games\n\nNavn;Score;Dato;Spil\nSøren;+41;7.1.2025;1\nB;−41;;\nC;0;;\nD;0;;\n"
    load(club, text.encode("utf-16"))
    assert games(club).splitlines()[1] == "1,2025-01-07,4,Søren,41,0.00,1.00,1"


@pytest.mark.parametrize(
    ("cells", "day"),
    [
        (["2025-03-04 19:30:00"], 4),
        (["4.3.25"], 4),
        (["4/3/2025", "25/3/2025"], 4),
        (["3/4/2025", "3/25/2025"], 4),
        (["3/3/2025"], 3),
        (["45720"], 4),
        (["Tuesday, March 4th, 2025"], 4),
        (["04-Mar-25 19:30"], 4),
        (["4. März 2025"], 4),
        (["tirsdag den 4. marts 2025"], 4),
        (["4 de marzo de 2025"], 4),
        (["4 mrt. 2025"], 4),
        (["2025. március 4."], 4),
    ],
)
def test_dates_are_read_as_people_write_them(cells, day):
    assert day_reader(cells)(cells[0]) == date(2025, 3, day)


def test_a_date_that_can_be_read_in_two_ways_is_refused():
    with pytest.raises(BadCell, match="two ways"):
        day_reader(["3/4/2025"])("3/4/2025")


def test_namesakes_are_told_apart_by_number_and_never_guessed():
    club = make_club()
    edit(club.player_set.get(name="H"), name="A")
    with pytest.raises(BadFile, match="more than one player is called “A”"):
        load(club, file_of(ONE))
    text = "game,date,player,points,player_number\n1,2025-01-07,A,41,8\n,,A,-41,1\n,,C,0,\n,,D,0,"
    for one in (club, make_club("fresh", members="")):
        load(one, text)
        rows = exports.ratings(club_of(one)).rows
        assert [(float(row[2]), row[4]) for row in rows if row[1] == "A"] == [(1, 8), (-1, 1)]


def test_sixty_six_takes_game_points_and_is_rated_by_elo():
    club = make_club(members="", game="sixty-six")
    load(club, "game,date,player,points\n1,2025-01-07,A,7\n1,2025-01-07,B,3")
    assert games(club).splitlines()[1] == "1,2025-01-07,,A,7,1500.00,1516.00,1"
    assert exports.ladder(club_of(club)).rows[0][:4] == (1, "A", 1, 4)
    with pytest.raises(BadFile, match="7:7 cannot be"):
        load(club, "game,date,player,points\n2,2025-01-07,A,7\n2,2025-01-07,B,7")
