"""A club's records, and one member's figures."""

from typing import Any

from rest_framework import serializers

from clubs.read_model import Club, club_of
from clubs.read_model.careers import Step, career_of, records_of
from windround.api.context import Call
from windround.api.fields import Day, whole
from windround.api.routing import ANYONE
from windround.api.serializers import StrictSerializer
from windround.api.views.clubs import CLUB, route
from windround.api.views.statistics import NamedPlayer, PlayerCount, counted, named


class ClubResult(NamedPlayer):
    game = whole()
    date = Day()
    points = serializers.IntegerField()
    rating = serializers.FloatField(help_text="After that game.")


class ClubRecords(StrictSerializer):
    best_games = ClubResult(many=True)
    highest_ratings = ClubResult(many=True)
    most_games = PlayerCount(many=True)
    most_wins = PlayerCount(many=True)
    most_wins_in_a_row = PlayerCount(many=True)


class HeadToHead(NamedPlayer):
    games = serializers.IntegerField()
    ahead = serializers.IntegerField()
    behind = serializers.IntegerField()
    points = serializers.IntegerField(help_text="More than this opponent had.")


class MemberStatistics(StrictSerializer):
    games = serializers.IntegerField()
    wins = serializers.IntegerField()
    wins_in_a_row = serializers.IntegerField()
    mean_points = serializers.FloatField(allow_null=True)
    best = ClubResult(allow_null=True)
    worst = ClubResult(allow_null=True)
    peak = ClubResult(allow_null=True, help_text="The game that gave the highest rating.")
    opponents = HeadToHead(many=True, help_text="The most often met first.")


def _result(club: Club, step: Step) -> dict[str, Any]:
    facts = {"game": step.game.number, "date": step.game.day, "points": step.score.points}
    return named(club.person(step.score.player)) | facts | {"rating": step.after}


@route("GET", CLUB + "records/", ANYONE, ClubRecords)
def get_club_records(call: Call) -> Any:
    """Read the club's records."""
    found = records_of(club := club_of(call.tournament))
    return {
        "best_games": [_result(club, step) for step in found.best_games],
        "highest_ratings": [_result(club, step) for step in found.peaks],
    } | {
        name: counted((club.person(player), count) for player, count in getattr(found, name))
        for name in ("most_games", "most_wins", "most_wins_in_a_row")
    }


@route("GET", CLUB + "members/<int:player>/statistics/", ANYONE, MemberStatistics)
def get_member_statistics(call: Call) -> Any:
    """Read a member's figures, and how they have fared against each opponent."""
    club = club_of(call.tournament)
    career = career_of(club, club.person(call.shown_player(club.record).id).id)
    figures: dict[str, Any] = {
        "games": len(career.steps),
        "wins": career.wins,
        "wins_in_a_row": career.wins_in_a_row,
        "opponents": [named(club.person(who)) | vars(duel) for who, duel in career.duels()],
    }
    if career.steps:
        figures["mean_points"] = career.mean_points
        figures |= {n: _result(club, getattr(career, n)) for n in ("best", "worst", "peak")}
    return figures
