from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from registration.places import GUESTS, Places

ONE, TEAM = [""], [""] * 4


def field(size=0, **countries):
    return Counter({"": size, **countries})


@pytest.mark.parametrize(
    ("places", "taken", "queue", "admitted", "left"),
    [
        (Places(8), field(6), [ONE] * 3, [0, 1], 0),
        (Places(8), field(9), [ONE], [], 0),
        # A team that does not fit holds up nobody.
        (Places(8), field(5), [TEAM, ONE], [1], 2),
        (Places(8, {"DE": 2}), field(6), [["FR"], ["DE"]], [1], 0),
        # A country's players use its held places first, and then anybody's.
        (Places(8, {"DE": 2}), field(4, DE=2), [["DE"]], [0], 1),
        # Held after the others had gone, and still within the cap.
        (Places(8, {"DE": 4}), field(7), [["FR"], ["DE"], ["DE"]], [1], 0),
        (Places(16, multiple=4), field(4), [ONE] * 3, [], 9),
        (Places(16, multiple=4), field(4), [ONE] * 6, [0, 1, 2, 3], 6),
        (Places(16, multiple=4), field(7), [ONE] * 2, [0], 7),
        (Places(16, multiple=4), field(4), [ONE, TEAM], [1], 7),
        (Places(8, multiple=4), field(4), [ONE, TEAM], [1], 3),
    ],
)
def test_who_gets_a_place(places, taken, queue, admitted, left):
    assert (places.admitted(taken, queue), places.left(taken, queue)) == (admitted, left)


def test_guests_beyond_their_places_count_for_their_country():
    taken = Places(8, {GUESTS: 1}).taken([("DE", False), ("DE", True), ("DE", True)])
    assert taken == {GUESTS: 1, "DE": 2}


parties = st.lists(st.lists(st.sampled_from(["", "DE"]), min_size=1, max_size=4), max_size=8)


@given(st.integers(0, 4), st.integers(0, 4), st.sampled_from([1, 2, 4]), parties)
def test_nobody_takes_a_place_that_is_not_theirs(tables, held, multiple, queue):
    places = Places(4 * tables + 4, {"DE": held}, multiple)
    after = Counter(one for at in places.admitted(Counter(), queue) for one in queue[at])
    assert after.total() <= places.cap
    assert after[""] <= places.cap - held
    assert after.total() % multiple == 0
