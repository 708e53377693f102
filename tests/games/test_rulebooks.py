import pytest

from games.mcr.rulebook import CLUB
from games.rulebooks import changed, settings, to_data
from tests.games.plays import breach


@pytest.mark.parametrize(
    "data",
    [
        {"minimum": 88},
        {"bye": "0"},
        {"bye": "1000"},
        {"ladder": [5]},
        {"ladder": [5] * 20},
        {"sanctions.obstruction.least": 60},
    ],
)
def test_a_setting_may_lie_at_its_limit(data):
    assert to_data(changed(CLUB, data)) == to_data(CLUB) | data


@pytest.mark.parametrize(
    ("data", "told"),
    [
        ({"minimum": 89}, "Points that a win needs"),
        ({"gong": "later"}, "finish, void"),
        ({"ladder": []}, "list of whole numbers"),
        ({"ladder": [0, -5]}, "list of whole numbers"),
        ({"bye": "1E2"}, "0 to 1000"),
        ({"ladder_paid": "perhaps"}, "yes or no"),
        ({"table_points": [4, 2, 1]}, "four to seven places"),
        ({"table_points": [0, 1, 2, 4]}, "four to seven places"),
        ({"late_minutes": [15, 10]}, "rising minutes"),
        ({"late_minutes": [10]}, "rising minutes"),
        ({"sanctions.obstruction.least": 61}, "obstruction"),
    ],
)
def test_a_setting_that_cannot_be_is_named(data, told):
    code, sentence = breach(changed, CLUB, data)
    assert (code, told in sentence) == ("bad-setting", True)


def test_an_unknown_setting_is_named():
    code, sentence = breach(changed, CLUB, {"jokers": 1})
    assert (code, "jokers" in sentence) == ("unknown-setting", True)


def test_an_offences_settings_are_grouped_under_its_name():
    groups = {setting.path: setting.group for setting in settings(CLUB)}
    assert (groups["minimum"], groups["sanctions.late-claim.each"]) == ("", "Late claim")
    assert {group for path, group in groups.items() if path.startswith("fans.")} == {
        "Counting fans"
    }
