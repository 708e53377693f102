import pytest
from django.utils import timezone

from organising.services import setup
from registration.queries import sign_up_of
from tests.factories import make_staff, make_tournament
from tests.registration.helpers import MEAL, enter, lines, make_sign_up

pytestmark = pytest.mark.django_db


def copy_of(old):
    return setup.found(make_staff(old, "organiser").user, "next", like=old, name="Next")


def test_a_copy_has_the_settings_but_is_closed_and_has_no_entries():
    old = make_sign_up(places=8, fee=40, payment="IBAN", questions=[MEAL], opens_at=timezone.now())
    enter(old, "Ann")
    new = copy_of(old)
    copied = sign_up_of(new.pk)
    assert (copied.places, copied.fee, copied.payment) == (8, 40, "IBAN")
    assert copied.questions == sign_up_of(old.pk).questions
    assert (copied.open, copied.opens_at, lines(new)) == (False, None, [])


def test_a_copy_of_a_pub_evening_has_no_sign_up():
    assert sign_up_of(copy_of(make_tournament(seated=0)).pk) is None
