"""A real phone, through a take-over."""

from django.db import connections

from mirroring import services, transport
from mirroring.models import Mirror
from tests import factories as make
from tests.mirroring.sites import Link, Site
from tests.scoring.referee.phone import Phone, stored
from tests.support.servers import eventually
from tournament.rights import CONSOLE


def test_a_phone_sends_again_what_the_dead_laptop_had_acknowledged(
    new_page, new_site, settings, monkeypatch
):
    hall = Site("http://hall.test", connections["default"], settings.DATA_DIR)
    hall.settings = {}  # the server's thread shares them
    spare = new_site("http://spare.test")
    spare.settings = {}
    monkeypatch.setattr(transport, "exchange", Link(hall, spare).exchange)
    tournament = make.make_tournament()
    services.start(tournament, spare.url, spare.invite())
    phone = Phone(new_page(phone=True, user=make.make_staff(tournament).user))
    for value in (8, 9, 10):
        phone.win(value, 1)
        eventually(lambda value=value: len(stored(tournament)) == value - 7)
        phone.status("All saved")
        if value == 8:
            hall.send()
    phone.page.route("**/referee/*/**", lambda route: route.abort())
    phone.page.route("**/entries/", lambda route: route.abort())
    phone.win(11, 2)

    # What the spare holds comes to answer at the hall's address.
    with spare:
        services.take_over(spare.tournament, by=CONSOLE)
        services.start(spare.tournament, hall.url, hall.invite(replace=True))
    spare.send()
    assert [hand[0] for hand in stored(tournament)] == [8]
    phone.page.unroute_all()
    phone.says("The tournament is run at")
    with spare:
        services.hand_over(Mirror.objects.get())
    eventually(lambda: len(stored(tournament)) == 4)
    phone.status("All saved")
    assert [hand[0] for hand in stored(tournament)] == [8, 9, 10, 11]
