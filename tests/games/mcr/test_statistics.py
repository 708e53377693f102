from games.mcr.statistics import Form, form, hands, spread
from games.table import Play, Stint


def win(value, winner, discarder=None):
    return {"value": value, "winner": winner, "discarder": discarder}


PLAY = Play(
    stints=(Stint(0, 1), Stint(1, 2), Stint(2, 3), Stint(3, 4), Stint(0, 9, from_hand=4)),
    results=(win(10, 0), win(0, None), win(21, 1, 0), win(30, 0, 1)),
)


def test_a_player_who_leaves_is_credited_with_their_own_hands_only():
    assert form(hands(PLAY), 1) == Form(hands=3, values=[10], self_draws=1, deal_ins=1)
    assert form(hands(PLAY), 9) == Form(hands=1, values=[30])


def test_a_draw_is_no_win_and_does_not_lower_the_average():
    field = form(hands(PLAY))
    assert (field.hands, field.wins, field.average * 3, field.best) == (4, 3, 61, 30)
    assert form(hands(PLAY), 4).average is None


def test_every_value_falls_in_one_band():
    bands = spread([6, 8, 9, 10, 63, 64, 200], minimum=6)
    assert [band for band in bands if band[2]] == [
        (6, 7, 1),
        (8, 9, 2),
        (10, 11, 1),
        (48, 63, 1),
        (64, None, 2),
    ]


def test_every_self_draw_deal_in_and_chicken_hand_is_counted():
    results = (win(8, 0), win(9, 0), win(10, 1, 0), win(8, 1, 0) | {"chicken": True})
    played = hands(Play(PLAY.stints[:4], results))
    assert form(played, 1) == Form(hands=4, values=[8, 9], self_draws=2, deal_ins=2)
    assert [hand.number for hand in played if hand.chicken] == [4]
    assert form(played, 3).best is None


def test_the_first_band_starts_at_the_minimum():
    assert spread([8], minimum=8)[0] == (8, 9, 1)


def test_a_hand_names_who_sat_in_each_seat():
    assert [hand.players for hand in hands(PLAY)[2:]] == [(1, 2, 3, 4), (9, 2, 3, 4)]
