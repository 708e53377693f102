"""What lets staff, tokens and printed table codes in at a spare.

It opens one tournament only. What another site says never signs anybody in to an account of this
site's own: its staff get guest accounts, and only once the tournament is run here.
"""

import re
import secrets
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.contrib import auth
from django.contrib.auth import hashers
from django.contrib.auth.models import User
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from mirroring import codes
from mirroring.models import SignIn
from scoring.models import AccountToken
from scoring.table_codes import Codes
from tournament import signals
from tournament.accounts.staff import MOST_STAFF, enrol
from tournament.errors import Refused
from tournament.models import Staff, Tournament, journal
from tournament.rights import Role

# Names of guests' accounts. Nobody can choose one: it has a colon.
GUEST = "mirrored:"
MOST_SIGN_INS = 20 * MOST_STAFF
# Each costs a password's hashing, for anybody who tries that name.
MOST_NAMESAKES, MOST_ITERATIONS = 4, 5_000_000
Kind = SignIn.Kind
_DIGEST = re.compile("[0-9a-f]{64}")


def dump(tournament: Tournament, *, browsers: bool, passwords: bool) -> dict[str, Any]:
    staff = list(tournament.staff_set.select_related("user").order_by("id"))
    kinds = [Kind.BROWSER] * browsers + [Kind.PASSWORD] * passwords
    sign_ins = [one for one in _sign_ins(tournament, staff) if one[1] in kinds] if kinds else []
    return {
        "code_key": Codes(tournament).key,
        "tokens": [[member.local_id, member.token_hash] for member in staff if member.token_hash],
        "sign_ins": sorted(sign_ins)[:MOST_SIGN_INS],
    }


def _sign_ins(tournament: Tournament, staff: list[Staff]) -> Iterator[list[Any]]:
    people = {
        str(member.user_id): (member.local_id, member.user)
        for member in staff
        if member.user and member.user.is_active and not member.revoked
    }
    organisers = {one.user_id for one in staff if one.role == Role.ORGANISER and not one.revoked}
    for number, user in _administrators().items():
        if user.is_active and user.pk not in organisers:
            people[str(user.pk)] = number, user
    for number, user in people.values():
        if user.password and user.has_usable_password():
            yield [number, Kind.PASSWORD.value, user.username.lower(), user.password, ""]
    live = Session.objects.filter(expire_date__gt=timezone.now()) if people else None
    for key, data, until in live.values_list() if live is not None else ():
        user_id, proof = _signed_in(data)
        if user_id in people and proof == people[user_id][1].get_session_auth_hash():
            yield [people[user_id][0], Kind.BROWSER.value, codes.digest(key), "", until.isoformat()]
    for one in SignIn.objects.filter(tournament=tournament):  # from an earlier writer
        expires = one.expires_at.isoformat() if one.expires_at else ""
        yield [one.staff, one.kind, one.name, one.password, expires]


def _administrators() -> dict[int, User]:
    """They organise with no place on the staff, so each gets a number that no other site gives."""
    return {
        -int(salted_hmac("administrator", str(user.pk)).hexdigest()[:12], 16): user
        for user in User.objects.filter(is_superuser=True)
    }


@lru_cache(20_000)
def _signed_in(data: str) -> tuple[str, str]:
    session = SessionStore().decode(data)
    return session.get(auth.SESSION_KEY, ""), session.get(auth.HASH_SESSION_KEY, "")


def load(tournament: Tournament, data: dict[str, Any]) -> None:
    """Sets `code_offset`, and leaves it to the caller to save."""
    if not _DIGEST.fullmatch(data["code_key"]) or len(data["sign_ins"]) > MOST_SIGN_INS:
        raise ValueError("credentials")
    tournament.code_offset = Codes(tournament).offset_to(data["code_key"])
    _load_tokens(tournament, dict(data["tokens"]))
    sign_ins, own = [], _administrators()
    for staff, kind, name, password, until in data["sign_ins"]:
        one = SignIn(tournament=tournament, staff=staff, kind=kind, name=name, password=password)
        one.expires_at = datetime.fromisoformat(until) if until else None
        one.clean_fields(exclude=["tournament", "expires_at"])
        # This site's own may come back, and would outlast a change of password here.
        if one.staff not in own and (kind == Kind.BROWSER or _cheap_to_check(password)):
            sign_ins.append(one)
    SignIn.objects.filter(tournament=tournament).delete()
    SignIn.objects.bulk_create(sign_ins, batch_size=500)


def _load_tokens(tournament: Tournament, hashes: dict[int, str]) -> None:
    others = Staff.objects.exclude(tournament=tournament)
    for member in tournament.staff_set.filter(user=None):
        wanted = hashes.get(member.local_id, "")
        if wanted == member.token_hash:
            continue
        if wanted and not _DIGEST.fullmatch(wanted):
            raise ValueError("token")
        # Or it would stand in the way of a token that works here already.
        taken = (rows.filter(token_hash=wanted).exists() for rows in (others, AccountToken.objects))
        if not (wanted and any(taken)):
            journal.plain(Staff).filter(pk=member.pk).update(token_hash=wanted)


def _cheap_to_check(password: str) -> bool:
    try:
        parts = hashers.get_hasher().decode(password)
    except (AssertionError, ValueError):
        return False
    return 0 < int(parts.get("iterations", 1)) <= MOST_ITERATIONS and bool(parts["salt"])


def of_browser(session_keys: Iterable[str]) -> QuerySet[SignIn]:
    digests = [codes.digest(key) for key in session_keys]
    return _usable(Kind.BROWSER).filter(name__in=digests, expires_at__gt=timezone.now())


@receiver(signals.unknown_sign_in)
def by_password(username: str, password: str, path: str, **_signal: Any) -> User | None:
    """This site's own account of that name has been tried first."""
    namesakes = _usable(Kind.PASSWORD).filter(name=username)[:MOST_NAMESAKES]
    right = (one for one in namesakes if hashers.check_password(password, one.password))
    return guest_for(right, path)


def _usable(kind: str) -> QuerySet[SignIn]:
    run_here = SignIn.objects.filter(kind=kind, tournament__run_at="")
    return run_here.select_related("tournament").order_by("-pk")


def guest_for(sign_ins: Iterable[SignIn], path: str) -> User | None:
    """Someone who serves two tournaments has an account for each, and the `path` decides."""
    for one in sorted(sign_ins, key=lambda one: f"/{one.tournament.slug}/" not in path):
        member = _as_organiser(one) if one.staff < 0 else _as_member(one)
        if member and _is_only_a_guest(member):
            return member.user
    return None


def _as_member(one: SignIn) -> Staff | None:
    place = journal.plain(Staff).filter(pk=one.tournament.id_of(one.staff))
    place = place.filter(revoked=False, token_hash="").select_related("user")
    member: Staff | None = place.first()
    if member and member.user is None:
        with transaction.atomic():
            Tournament.objects.select_for_update(no_key=True).filter(pk=one.tournament_id).get()
            if place.filter(user=None).exists():
                name = GUEST + secrets.token_hex(8)
                place.update(user=User.objects.create_user(name, first_name=member.name))
        member = place.first()
    return member


def _as_organiser(one: SignIn) -> Staff | None:
    """The other site's administrator joins the staff here, and can be taken off it for good."""
    username = f"{GUEST}{one.tournament_id}{one.staff}"
    places = Staff.objects.filter(tournament=one.tournament, user__username=username)
    if not places.exists():
        own = SignIn.objects.filter(tournament=one.tournament, staff=one.staff, kind=Kind.PASSWORD)
        name = (own.values_list("name", flat=True).first() or _("Organiser"))[:120]
        with suppress(Refused):
            fresh = {"first_name": name, "password": hashers.make_password(None)}
            user, _made = User.objects.get_or_create(username=username, defaults=fresh)
            enrol(one.tournament, user, name, Role.ORGANISER.value)
    return places.filter(revoked=False).select_related("user").first()


def _is_only_a_guest(member: Staff) -> bool:
    """An account that has gained anything on this site is no longer the sender's to vouch for."""
    user = member.user
    if user is None or not user.username.startswith(GUEST) or not user.is_active:
        return False
    elsewhere = Staff.objects.filter(user=user).exclude(tournament=member.tournament_id)
    return not (user.is_staff or user.is_superuser or elsewhere.exists())
