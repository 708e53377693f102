import pytest

from tournament.names import Name, corrected

JAN = Name("Jan Novak", "Jan", "Novak")
FAMILY_FIRST = Name("NAGY Eva", "Eva", "Nagy")
CHINESE = Name("李梅", "梅", "李")
ROMANISED = Name("李梅", "Mei", "Li")


@pytest.mark.parametrize(
    ("old", "name", "parts"),
    [
        (JAN, "Jan Nowak", ("Jan", "Nowak")),
        (JAN, "Ján Novák", ("Ján", "Novák")),
        (JAN, "Novak, Jan", ("Jan", "Novak")),
        (Name("jan novak", "jan", "novak"), "Jan Novak", ("Jan", "Novak")),
        (Name("Jan de Wit", "Jan", "de Wit"), "Jan de Witt", ("Jan", "de Witt")),
        (FAMILY_FIRST, "NAGY Edit", ("Edit", "NAGY")),
        (CHINESE, "李美", ("美", "李")),
        (Name("김민수", "민수", "김"), "김민서", ("민서", "김")),
        (JAN, "Jan Peter Novak", ("", "")),
        (JAN, "Ola Berg", ("", "")),
        (Name("Thomas Martin", "Thomas", "Martin"), "Martin Dubois", ("", "")),
        (Name("Jan Novak", "", "Novak"), "Jan Nowak", ("", "")),
        (ROMANISED, "王梅", ("", "")),
        (JAN, "李梅", ("", "")),
    ],
)
def test_the_parts_follow_a_corrected_name_and_are_emptied_sooner_than_guessed(old, name, parts):
    assert corrected(old, {"name": name}) == (name, *parts)
    assert corrected(old, old._asdict() | {"name": name}) == (name, *parts)


@pytest.mark.parametrize(
    ("old", "parts", "name"),
    [
        (JAN, ("Jan", "Nowak"), "Jan Nowak"),
        (JAN, ("Jan", "NOVAK"), "Jan Novak"),
        (JAN, ("Novak", "Jan"), "Jan Novak"),
        (JAN, ("", ""), "Jan Novak"),
        (Name("Jan De Wit", "Jan", "De Wit"), ("Jan", "de Wit"), "Jan de Wit"),
        (Name("Jan de Wit", "Jan", "Wit"), ("Jan", "de Wit"), "Jan de Wit"),
        (Name("Jan de Wit", "", "Wit"), ("", "de Wit"), "Jan de Wit"),
        (FAMILY_FIRST, ("Éva", "Nagy"), "NAGY Éva"),
        (FAMILY_FIRST, ("Edit", "Kiss"), "Kiss Edit"),
        (Name("Novak, Jan"), ("Jan", "Nowak"), "Nowak, Jan"),
        (Name("Li Li", "Li", "Li"), ("Li", "Lin"), "Li Lin"),
        (CHINESE, ("小梅", "李"), "李小梅"),
        (CHINESE, ("Mei", "Li"), "李梅"),
        (CHINESE, ("Mei", "李"), "李 Mei"),
        (ROMANISED, ("Mei", "Lee"), "李梅"),
        (Name("李梅 (Li Mei)", "Mei", "Li"), ("Mei", "Lee"), "李梅 (Lee Mei)"),
    ],
)
def test_the_name_follows_corrected_parts_in_its_own_order_and_script(old, parts, name):
    given = {"first_name": parts[0], "last_name": parts[1]}
    assert corrected(old, given) == (name, *parts)
    assert corrected(old, old._asdict() | given) == (name, *parts)


def test_a_part_that_was_overlooked_follows_the_name_and_the_other_part():
    given = {"name": "Jon Nowak", "first_name": "Jon"}
    assert corrected(JAN, given) == ("Jon Nowak", "Jon", "Nowak")


def test_another_detail_leaves_two_old_spellings_for_a_person_to_choose_between():
    old = Name("Jan Nowak", "Jan", "Novak")
    assert corrected(old, {"club": "Owls"}) == old
    assert corrected(old, {"name": ""}) == JAN


def test_parts_conflict_with_a_name_only_where_they_spell_another():
    agreeing = [JAN, FAMILY_FIRST, CHINESE, ROMANISED, Name("Jan"), Name("Jan Novak", "", "Novak")]
    assert [name for name in agreeing if name.conflicting] == []
    others = [JAN._replace(name=n) for n in ("Jan Novák", "Jan Novak Berg", "Jan Novakova", "Jan")]
    assert all(name.conflicting for name in [*others, CHINESE._replace(name="李美")])
