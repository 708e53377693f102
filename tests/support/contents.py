from tournament.history import rows
from tournament.ids import local_id_of
from tournament.models import Tournament


def contents(tournament):
    """All that a tournament holds, apart from its slug, history and revisions."""
    own = rows.to_data(Tournament, Tournament.objects.values().get(pk=tournament.pk))
    return {"tournament": own | {"slug": ""}} | {
        (rows.label(model), local_id_of(row["id"])): rows.to_data(model, row)
        for model in rows.tracked_models()
        for row in model.objects.filter(tournament=tournament).values()
    }
