"""One module for each topic. Importing it registers its routes, in the order of the reference."""

from importlib import import_module

TOPICS = (
    "tournaments",
    "rulebooks",
    "players",
    "teams",
    "sessions",
    "seating",
    "reseating",
    "tables",
    "seats",
    "results",
    "penalties",
    "protests",
    "queries",
    "standings",
    "notices",
    "history",
    "files",
    "jobs",
    "staff",
)

for topic in TOPICS:
    import_module(f"{__name__}.{topic}")
