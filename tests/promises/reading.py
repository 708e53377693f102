"""All that a site tells, as plain data. As a program, it prints that as JSON."""

import json
from datetime import date

RANKED_ON = date(2024, 6, 1)


def plain(listing):
    from publishing.exports.writers import FORMATS

    return json.loads(FORMATS["json"].write(listing))


def told(tournament):
    from clubs import exports as club_exports
    from clubs.read_model import club_of
    from publishing.exports.kinds import exports_of
    from scoring.read_model import record_of
    from tournament.history import rows

    record = record_of(tournament)
    if tournament.is_club:
        club = club_of(tournament)
        files = {kind: plain(of(club, date.max)) for kind, of in club_exports.EXPORTS.items()}
    else:
        exports = exports_of(tournament.game).items()
        files = {kind: plain(one.listing(record)) for kind, one in exports if not one.route}
    counts = {
        rows.label(model): model.objects.filter(tournament=tournament).count()
        for model in rows.tracked_models()
    }
    history = list(tournament.entries.order_by("revision").values_list("action", flat=True))
    entrants = list(tournament.entrants.order_by("key").values("key", "email", "answers"))
    return {"files": files, "rows": counts, "history": history, "entrants": entrants}


def ranking_lists():
    """They belong to the site, so a database holds them and a tournament's backup does not."""
    from clubs.models import Ranking
    from clubs.rankings.exports import EXPORTS
    from clubs.rankings.standings import standings_of

    return {
        ranking.slug: {
            kind: plain(of(standings_of(ranking), RANKED_ON, True)) for kind, of in EXPORTS.items()
        }
        for ranking in Ranking.objects.all()
    }


def whole_site():
    from tournament.models import Tournament

    return {tournament.slug: told(tournament) for tournament in Tournament.objects.all()}


if __name__ == "__main__":
    from windround import startup

    startup.set_up()
    startup.migrate()
    print(json.dumps({"told": whole_site(), "rankings": ranking_lists()}))
