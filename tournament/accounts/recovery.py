"""A new password for the organiser who sits at the computer that runs the site.

Coming from localhost proves nothing, since a proxy's visitors and other sites' scripts do too. The
proof is a code that `windround open` signs with the site's key and hands to the browser.
"""

from datetime import timedelta

from django.contrib.auth.models import User
from django.core import signing
from django.db.models import Q, QuerySet
from django.urls import reverse

from tournament.accounts import invitations

VALID_FOR = timedelta(minutes=15)


def accounts() -> QuerySet[User]:
    organisers = User.objects.filter(Q(is_staff=True) | Q(is_superuser=True), is_active=True)
    return organisers.order_by("-is_superuser", "pk")


def _signer() -> signing.TimestampSigner:
    # With the passwords in it, a code stops working once it has been used.
    passwords = "".join(accounts().values_list("password", flat=True))
    return signing.TimestampSigner(salt=f"recovery{passwords}", sep=".")


def opening_link(url: str) -> str:
    """What a double click opens."""
    if invitations.site_is_new():
        return invitations.first_link(url)
    return url.rstrip("/") + reverse("opened", args=[_signer().sign("here")])


def is_valid(code: str) -> bool:
    try:
        _signer().unsign(code, max_age=VALID_FOR)
    except signing.BadSignature:
        return False
    return True
