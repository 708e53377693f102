"""All that a site's tournaments tell, as plain data. As a program, it prints that as JSON."""

import json


def told(tournament):
    from publishing.exports.kinds import exports_of
    from publishing.exports.writers import FORMATS
    from scoring.read_model import record_of
    from tournament.history import rows

    record = record_of(tournament)
    files = {
        kind: json.loads(FORMATS["json"].write(export.listing(record)))
        for kind, export in exports_of(tournament.game).items()
        if not export.route
    }
    counts = {
        rows.label(model): model.objects.filter(tournament=tournament).count()
        for model in rows.tracked_models()
    }
    history = list(tournament.entries.order_by("revision").values_list("action", flat=True))
    return {"files": files, "rows": counts, "history": history}


def whole_site():
    from tournament.models import Tournament

    return {tournament.slug: told(tournament) for tournament in Tournament.objects.all()}


if __name__ == "__main__":
    from windround import startup

    startup.set_up()
    startup.migrate()
    print(json.dumps(whole_site()))
