"""Each letter stands for a hand."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.alignment import line_up


def lined_up(one, other, **options):
    pairs = line_up(one, other, **options)
    return tuple(
        "".join("-" if pair[side] is None else sheet[pair[side]] for pair in pairs)
        for side, sheet in enumerate((one, other))
    )


@pytest.mark.parametrize(
    ("one", "other"),
    [
        pytest.param("abc", "abc", id="the same hands"),
        pytest.param("a-bc", "adbc", id="a forgotten hand is put in"),
        pytest.param("abc", "-bc", id="the first hand is removed"),
        pytest.param("abc", "axc", id="one hand is miscopied"),
        pytest.param("ab--", "abcd", id="one has gone on"),
        pytest.param("ab", "--", id="the other has nothing yet"),
        pytest.param("add", "ad-", id="of two draws the first is paired"),
        pytest.param("abcd-", "-bcde", id="each has missed a hand"),
    ],
)
def test_two_accounts_of_a_table_are_lined_up(one, other):
    assert lined_up(one.replace("-", ""), other.replace("-", "")) == (one, other)


def test_differing_hands_both_happened_where_miscopying_is_unlikely():
    assert lined_up("abc", "axc", miscopied=3) == ("ab-c", "a-xc")


def test_hands_that_tell_the_same_in_more_detail_are_paired():
    assert lined_up("ab", "B", same=lambda a, b: a == b.lower()) == ("ab", "-B")


sheets = st.text("abc", max_size=7)


@given(sheets, sheets, st.sampled_from([1, 1.5, 3]))
def test_no_hand_is_lost_and_no_pairing_has_fewer_slips(one, other, miscopied):
    @cache
    def fewest(a, b):
        if not (a and b):
            return len(a + b)
        paired = (a[0] != b[0]) * miscopied + fewest(a[1:], b[1:])
        return min(paired, 1 + fewest(a[1:], b), 1 + fewest(a, b[1:]))

    rows = lined_up(one, other, miscopied=miscopied)
    assert [row.replace("-", "") for row in rows] == [one, other]
    slips = (1 if "-" in (a, b) else (a != b) * miscopied for a, b in zip(*rows, strict=True))
    assert sum(slips) == fewest(one, other)


def test_two_miscopied_hands_cost_no_more_than_two_missed_ones():
    assert lined_up("ab", "ba") == ("ab", "ba")
