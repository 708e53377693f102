"""Where the same four have played twice, no sheet holds the game, and the totals must."""

import pytest
from django.urls import reverse

from scoring.read_model import record_of
from tests import factories as make
from tests.clubs.club_factories import make_club, secretary, start

pytestmark = pytest.mark.django_db


def test_the_secretary_overrules_a_full_sheet_of_five():
    club = make_club()
    make.play(start(club, "ABCDE", winds=1), make.win(10, 1, 0), *[make.DRAW] * 4)
    client, address = secretary(club), reverse("club-play-game", args=[club.slug, 1])
    page, right = client.get(address).context, (-26, 26, -16, 16, 0)
    typed = {field.html_name: points for field, points in zip(page["totals"], right, strict=True)}
    assert client.post(address, typed | {"seen": page["seen"], "totals": "sure"}).status_code == 302
    assert record_of(club).table(1, 1).outcome.totals == right
