import pytest
from django.core.management import CommandError, call_command

from organising.demo import make_demo
from scoring.read_model import record_of
from tests import factories as f
from tournament.models import Tournament
from tournament.rights import CONSOLE


@pytest.mark.parametrize(("game", "players"), [("mcr", 4), ("mcr", 34), ("sixty-six", 13)])
def test_every_session_is_published_and_only_the_played_hold_anything(db, game, players):
    call_command("demo", "--game", game, "--players", players, "--sessions", 3, "--played", 2)
    record = record_of(Tournament.objects.get(slug="demo"))
    assert len(record.standings) == len({row.player.name for row in record.standings}) == players
    assert [(s.draft, s.started, s.finished) for s in record.sessions] == [
        *[(False, True, True)] * 2,
        (False, False, False),
    ]


def test_a_seed_gives_one_demo(db):
    one, same, other = (
        f.standings(make_demo(slug, by=CONSOLE, players=16, sessions=2, seed=seed))
        for slug, seed in [("a", 5), ("b", 5), ("c", 6)]
    )
    assert one == same != other


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["demo", "--players", "3"], "4 to 5000 players"),
        (["demo", "--sessions", "2", "--played", "3"], "Between 0 and 2"),
        (["demo", "--sessions", "0"], "1 to 200 sessions"),
        (["create", "two words", "--sessions", "2"], "Short name"),
        (["create", "x", "--sessions", "2", "--rules", "riichi"], "club, ema, green-book, mil"),
    ],
)
def test_bad_arguments_make_nothing(db, arguments, message):
    with pytest.raises(CommandError, match=message):
        call_command(*arguments)
    assert not Tournament.objects.exists()


def test_create_names_the_rulebook_and_never_overwrites(db, capsys):
    call_command("create", "open", "--sessions", "2")
    assert "with the rulebook club" in capsys.readouterr().out
    with pytest.raises(CommandError, match="already called “open”"):
        call_command("create", "open", "--sessions", "3")
