"""Teams of an unusual size, which matter because a team ranks by its players' sums."""

from collections import Counter

from django.utils.translation import gettext as _

from scoring.read_model import Record
from tournament.formatting import some
from tournament.models import Player


def size_warning(record: Record) -> str:
    """Empty where all are alike. Reserves do not count, nor those who left without playing."""
    sizes = Counter(
        row.player.team.name
        for row in record.standings
        if row.player.team and (row.played or row.player.status != Player.Status.WITHDRAWN)
    )
    teams_of_size = Counter(sizes.values())
    if len(teams_of_size) < 2:
        return ""
    usual = max(teams_of_size, key=lambda size: (teams_of_size[size], size))
    odd = some(f"{name} ({size})" for name, size in sorted(sizes.items()) if size != usual)
    text = _(
        "A team ranks by its players’ sums, and these have more or fewer players than the "
        "others: %(teams)s."
    )
    return text % {"teams": odd}
