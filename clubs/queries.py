"""What pages outside a club ask about it."""

from datetime import date
from typing import NamedTuple

from django.urls import reverse

from clubs.read_model import club_of
from clubs.read_model.careers import career_of
from tournament.models import Player, Tournament


class Summary(NamedTuple):
    rating: float
    rank: int | None
    games: int
    wins: int
    last_day: date
    url: str


def club_ratings(club: Tournament) -> dict[int, float]:
    """By the id of each player who has a finished game. Merged people share one rating."""
    state = club_of(club)
    ratings = {line.player.id: line.rating for line in state.ratings}
    return ratings | {pk: ratings[main] for pk, main in state.main.items() if main in ratings}


def member_summary(player: Player) -> Summary | None:
    """None until they have finished a game."""
    club = club_of(player.tournament)
    main = club.main.get(player.pk, player.pk)
    line = next((line for line in club.ratings if line.player.id == main), None)
    if line is None:
        return None
    url = reverse("club-person", args=[player.tournament.slug, line.player.number])
    return Summary(
        line.rating, line.rank, line.games, career_of(club, main).wins, line.last_day, url
    )
