"""Who is who among a club's players."""

from clubs.people.queries import person_ids
from tournament.models import Tournament


def main_players(club: Tournament) -> dict[int, int]:
    """Where merged people make several players one person: the first of them, by each later one."""
    first: dict[int, int] = {}
    players = sorted(person_ids([club.pk]).items())
    return {pk: first[person] for pk, person in players if first.setdefault(person, pk) != pk}
