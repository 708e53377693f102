"""What Sixty-Six adds to the public pages. It may import `publishing` and the apps below it."""

from publishing.pages.games import PageParts
from windround.plugins.sixtysix.pages.figures import player, statistics
from windround.plugins.sixtysix.pages.parts import rulebook, screen, session, standings, table

PARTS = PageParts(
    "sixtysix/pages",
    table,
    session,
    player,
    standings,
    screen,
    statistics,
    rulebook,
    own_tables_only=True,
)
