"""The view functions and their serializers, one module for each topic.

They read through the read model and write through services. Importing this package registers
their routes. TOPICS is also the order of the reference page.
"""

from importlib import import_module

TOPICS = (
    "tournaments",
    "rulebooks",
    "registrations",
    "players",
    "teams",
    "sessions",
    "seating",
    "reseating",
    "tables",
    "results",
    "totals",
    "penalties",
    "protests",
    "queries",
    "standings",
    "groups",
    "prizes",
    "notices",
    "history",
    "files",
    "webspace",
    "jobs",
    "staff",
    "people",
    "rankings",
    "clubs",
    "mirrors",
)

for topic in TOPICS:
    import_module(f"{__name__}.{topic}")

# Further routes of the topic "clubs".
import_module(f"{__name__}.club_games")
import_module(f"{__name__}.club_ladders")
import_module(f"{__name__}.results").declare_for_each_game()
