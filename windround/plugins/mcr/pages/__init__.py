"""What MCR adds to the public pages. It may import `publishing` and the apps below it."""

from publishing.pages.games import PageParts
from windround.plugins.mcr.pages.figures import player, statistics
from windround.plugins.mcr.pages.rules import rulebook
from windround.plugins.mcr.pages.sheet import table

PARTS = PageParts(
    "mcr/pages",
    table=table,
    player=player,
    statistics=statistics,
    rulebook=rulebook,
    own_tables_only=True,
)
