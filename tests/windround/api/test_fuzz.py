"""Schemathesis against our own server: no 500, and no answer outside the description.

WINDROUND_FUZZ=EXAMPLES:SEED asks for a longer or another run, and WINDROUND_FUZZ_ONLY for just the
operations that it names.
"""

import os
import re
from datetime import date
from random import Random

import hypothesis
import pytest
import schemathesis
from django.contrib.auth.models import User
from hypothesis import strategies
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from clubs.models import Person, RankedEvent
from clubs.people.rights import Editor
from clubs.rankings import services as rankings
from organising.backups import retention
from organising.seating import wishes
from organising.services import programme
from penalties.services.protests import lodge_protest
from scoring.services.tokens import account_of, account_tokens_of, issue_account_token
from tests import factories as make
from tests.clubs import club_factories
from tests.registration import helpers as sign_up
from tournament.accounts import invitations
from tournament.accounts.staff import enrol
from tournament.models import Tournament
from tournament.rights import CONSOLE
from windround.api.routing import ROOT

EXAMPLES, SEED = map(int, os.environ.get("WINDROUND_FUZZ", "4:1").split(":"))
ONLY = os.environ.get("WINDROUND_FUZZ_ONLY", "").split()
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
# They would leave the other operations nothing to work on.
LAST = ("make_final", "delete_tournament", "revoke_account_token")
# These get the administrator's token. None of them contacts a host or writes in a folder of the
# request's choosing, and no operation that does may be added.
OF_THE_ADMINISTRATOR = [
    "list_organisers",
    "change_organiser",
    "list_organiser_links",
    "invite_organiser",
    "revoke_organiser_link",
    "get_hall_address",
    "choose_hall_address",
    "get_backup_folder",
    "invite_mirror",
    "list_site_mirror_codes",
    "revoke_site_mirror_code",
]


def under_way(user, game):
    """A tournament, and the numbers of its rows by the part of an address before them."""
    people = [{"name": f"Player {n}", "team": f"Team {n % 3}"} for n in range(9)]
    slug = f"t{Tournament.objects.count()}"
    made = make.make_tournament(slug, players=people, sessions=3, seated=2, game=game)
    enrol(made, user, "Host", "organiser")
    make.edit(made, self_scoring=True)
    if game != "mcr":
        return made, {}
    sign_up.configure(made, open=True)
    sign_up.enter(made, "Mei Lin")
    make.play(make.table(made), make.win(8, 0), make.DRAW)
    make.finish(make.table(made, number=2))
    programme.announce(made, "Tea", by=CONSOLE)
    wishes.pin(make.player(made, 1), 1, by=CONSOLE)
    pause = {"title": "Tea", "starts_at": made.changed_at, "minutes": 5}
    programme.save_break(made, None, pause, by=CONSOLE)
    rows = {
        "penalties": make.penalise(made, 2, "false-hu-invalid", hand=3),
        "protests": lodge_protest(make.table(made), "Miscounted", by=CONSOLE),
        "staff": make.make_staff(made),
        "teams": made.team_set.first(),
        "breaks": made.break_set.get(),
        "announcements": made.announcement_set.get(),
        "wishes": made.wish_set.get(),
    }
    return made, {part: row.local_id for part, row in rows.items()} | {"history": made.revision}


def club_night(user):
    club = club_factories.make_club(f"c{Tournament.objects.count()}")
    enrol(club, user, "Host", "organiser")
    club_factories.played(club)
    return club, {}


def aim(case, tournament, numbers, random):
    """Random numbers and names meet nothing, so most are turned into ones that exist."""
    game = tournament.game
    known = {
        "kind": ["players", "seating", "totals", "penalties", "standings", game.result_kind],
        "seat": [seat.code for seat in game.seats],
        "offence": list(game.offences(tournament.rules)),
        "method": [method.slug for method in game.methods],
        "rulebook": list(game.rulebooks),
        "time_zone": ["Asia/Shanghai", "America/New_York"],
        "team": ["Team 1"],
        "ranking": ["list"],
        "role": ["referee", "organiser"],
        "tournament": [tournament.slug],
        "tiles": ["123m456p789s1122z +2z", "[123m] 456p789s1122z", "19m"],
        "cards": ["AH 10H", "KS QS AS 10S", ""],
        "face_up": ["JC"],
        "moves": ["AH 9H marry-KS QD out", "close AH 9S"],
        "person": list(Person.objects.order_by("name").values_list("public_id", flat=True))
        or ["none"],
        "key": list(tournament.registration_set.values_list("key", flat=True)) or ["none"],
    }

    def near(name, value):
        if isinstance(value, dict):
            return {key: near(key, part) for key, part in value.items()}
        if isinstance(value, list):
            return [near(name, part) for part in value]
        if name == "seconds" and value:
            return 1
        if random.random() < 0.15:
            return value
        if type(value) is int:
            return random.choice([1, 1, 2, 2, 3, 5, 9] if name != "value" else [8, 30])
        return random.choice(known[name]) if name in known else value

    parts = near("", dict(case.path_parameters or {}))
    if "slug" in parts:
        parts["slug"] = tournament.slug
    if "name" in parts:
        parts["name"] = retention.automatic(tournament, "asked").stem
    if "ranking" in parts:
        numbers = numbers | {"events": RankedEvent.objects.values_list("pk", flat=True).last() or 1}
    if (
        "number" in parts
        and (before := case.path.split("/{number}")[0].rpartition("/")[2]) in numbers
    ):
        parts["number"] = numbers[before]
    case.path_parameters = parts
    if isinstance(case.body, dict):
        case.body = near("", case.body)
    # With a control character in a header it is not HTTP, and never reaches the site.
    for name, value in list((case.headers or {}).items()):
        case.headers[name] = re.sub(r"[\x00-\x1f\x7f]", "", str(value)).strip()
    if "If-Match" in (case.headers or {}) and random.random() < 0.8:
        case.headers["If-Match"] = "*"


@pytest.mark.slow
def test_no_request_breaks_the_server_or_the_description(site, host, settings):
    settings.WRITES_A_MINUTE = 10**6
    user, random, faults, answered = account_of(host.token).user, Random(SEED), [], []
    # Only an administrator can make the site contact another host, and no random one may be tried.
    assert not user.is_superuser
    schema = schemathesis.openapi.from_url(f"{site.local}/{ROOT}schema/")
    operations = [found.ok() for found in schema.get_all_operations()]
    operations = [o for o in operations if not ONLY or o.definition.raw["operationId"] in ONLY]
    operations.sort(
        key=lambda one: (one.definition.raw["operationId"] in LAST, one.method.upper() == "DELETE")
    )
    ranking, day = rankings.create("list", by=Editor.of_user(user)), date(2025, 3, 1)
    past = {"key": "1", "first_day": day, "last_day": day, "days": 1, "players": 8, "countries": 1}
    rankings.save_event(RankedEvent(ranking=ranking), past, by=Editor.of_user(user))
    scenes = {"club": club_night(user)}
    admin = User.objects.create_user("admin", is_superuser=True)
    others = User.objects.create_user("other", is_staff=True), invitations.invite_host("Bo")
    scenes["site"] = (
        scenes["club"][0],
        {"organisers": others[0].pk, "organiser-links": others[1].pk},
    )
    for operation in operations:
        game = "sixty-six" if "/deals/" in operation.path or random.random() < 0.15 else "mcr"
        game = "club" if f"/{ROOT}clubs/" in operation.path else game
        asker = user
        if operation.definition.raw["operationId"] in OF_THE_ADMINISTRATOR:
            game, asker = "site", admin
        # A long run would wear one tournament out.
        elif (
            game not in scenes
            or EXAMPLES > 20
            or not Tournament.objects.filter(pk=scenes[game][0].pk)
        ):
            scenes[game] = club_night(user) if game == "club" else under_way(user, game)
        # A request may revoke the token, so each operation gets a new one.
        account_tokens_of(asker).delete()
        headers = {"Authorization": f"Token {issue_account_token(asker, 'Fuzz')}"}
        for case in cases_of(operation):
            aim(case, *scenes[game], random)
            # In tests a job, such as a printout, runs inside its request.
            response = case.call(site.local, headers=headers, allow_redirects=False, timeout=120)
            answered.append(response.status_code)
            try:
                case.validate_response(response, checks=CHECKS)
            except BaseExceptionGroup as group:
                sent = case.formatted_path, case.query, case.body
                faults.append(f"{operation.label}: {group.exceptions[0]}\n{sent!r:.600}")
                print(faults[-1], flush=True)
                break
    taken = sum(status < 300 for status in answered)
    print(f"{len(operations)} operations, {len(answered)} requests, {taken} accepted")
    assert not faults
    # A run that is turned away at the door shows nothing.
    assert taken > len(answered) / 5


def cases_of(operation):
    found, modes = [], schemathesis.GenerationMode

    @hypothesis.seed(SEED)
    @hypothesis.settings(
        max_examples=EXAMPLES,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(strategies.one_of(operation.as_strategy(generation_mode=m) for m in modes))
    def collect(case):
        found.append(case)

    collect()
    return found
