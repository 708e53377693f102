"""After every change, a list's events and results are written beside the tournaments' backups."""

import logging
from pathlib import Path

from django.utils import timezone

from clubs.models import Ranking
from clubs.rankings.exports import EXPORTS
from clubs.rankings.standings import standings_of
from organising.backups import retention
from publishing.exports.writers import BYTE_ORDER_MARK, as_csv
from tournament import storage

KINDS = ("events", "results")
DAYS_KEPT = 30

log = logging.getLogger(__name__)


def folders_of(ranking: Ranking) -> list[Path]:
    """A second folder that is gone, such as a stick that was pulled out, is left out."""
    second = retention.second_folder()
    roots = [retention.root(), *([second] if second and second.is_dir() else [])]
    return [root / "rankings" / f"{ranking.slug}-{ranking.pk}" for root in roots]


def write(ranking: Ranking) -> None:
    """One pair of files for each day on which the list changed. A full disk stops no change."""
    standings, today = standings_of(ranking), timezone.localdate()
    files = {kind: BYTE_ORDER_MARK + as_csv(EXPORTS[kind](standings, None, True)) for kind in KINDS}
    for folder in folders_of(ranking):
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for kind, data in files.items():
                with storage.whole_file(folder / f"{today}-{kind}.csv") as file:
                    file.write(data)
                for old in sorted(folder.glob(f"????-??-??-{kind}.csv"))[:-DAYS_KEPT]:
                    old.unlink()
        except OSError as error:
            log.warning("The list %s was not backed up in %s (%s).", ranking.slug, folder, error)
