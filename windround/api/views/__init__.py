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
    "phones",
    "standings",
    "groups",
    "statistics",
    "prizes",
    "notices",
    "history",
    "files",
    "backups",
    "printouts",
    "webspace",
    "jobs",
    "staff",
    "site",
    "people",
    "rankings",
    "clubs",
    "mirrors",
)

# Modules with further routes for one of those topics.
FURTHER = (
    "sheets",
    "join_links",
    "ranked_events",
    "club_games",
    "club_nights",
    "club_ladders",
    "club_records",
)

for module in (*TOPICS, *FURTHER):
    import_module(f"{__name__}.{module}")

import_module(f"{__name__}.results").declare_for_each_game()
