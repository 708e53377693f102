"""Seeding a tournament by a ranking list or by a club's rating."""

from django.db.models import Q
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from clubs.models import Ranking
from clubs.people.queries import person_ids
from clubs.people.rights import Editor
from clubs.queries import club_ratings
from clubs.rankings.standings import standings_of
from organising.seating import strengths
from tournament.errors import Refused
from tournament.models import Entry, Tournament
from tournament.rights import Actor


def sources(tournament: Tournament, editor: Editor) -> dict[str, Ranking | Tournament]:
    """The lists and clubs of its game that they may read, by "ranking:SLUG" and "club:SLUG"."""
    clubs = Tournament.objects.filter(is_club=True, game_slug=tournament.game_slug)
    if not editor.administrator:
        clubs = clubs.filter(Q(private=False) | Q(pk__in=editor.tournaments))
    lists = editor.rankings().filter(game_slug=tournament.game_slug)
    return {
        **{f"ranking:{ranking.slug}": ranking for ranking in lists},
        **{f"club:{club.slug}": club for club in clubs.order_by("name")},
    }


def _by_player(tournament: Tournament, source: Ranking | Tournament) -> dict[int, float]:
    people = person_ids([tournament.pk])
    if isinstance(source, Ranking):
        standings = standings_of(source)
        people = {player: standings.same.shown_as(person) for player, person in people.items()}
        figures = {row.id: float(row.points) for row in standings.rows(timezone.localdate())}
    else:
        members, ratings = person_ids([source.pk]), club_ratings(source)
        figures = {members[p]: round(rating, 2) for p, rating in ratings.items() if p in members}
    return {player: figures[person] for player, person in people.items() if person in figures}


def _check_lists_somebody(source: Ranking | Tournament) -> None:
    """Or the organiser would be sent to say who the players are, which cannot help."""
    today = timezone.localdate()
    if isinstance(source, Ranking) and not standings_of(source).rows(today):
        why = _("It takes a result in that season to be listed.")
        if source.weighted:
            why = _("It takes two results from the last two years to be listed.")
        nobody = _("Nobody is listed on %(day)s") % {"day": date_format(today)}
        raise Refused("nobody-known", f"{nobody}. {why}", "source")


def seed(tournament: Tournament, source: str, *, even: bool, by: Actor) -> Entry | None:
    """By today's figures, which the tournament then keeps."""
    offered = sources(tournament, Editor.of_actor(by))
    if source not in offered:
        message = _("There is no list or club “%(source)s” for this game.")
        raise Refused("unknown-source", message % {"source": source}, "source")
    _check_lists_somebody(offered[source])
    own = _by_player(tournament, offered[source])
    label = f"{offered[source].name[:100]} ({timezone.localdate()})"
    return strengths.seed(tournament, own, source=label, even=even, by=by)
