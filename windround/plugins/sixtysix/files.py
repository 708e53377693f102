from django.utils.translation import gettext_noop

from scoring.resultfiles import ResultFile

FIGURES = {"table_points": "matches_won", "points": "difference"}

RESULT_FILE = ResultFile(
    required=("ending", "player"),
    texts=("ending",),
    tolerated=("match-forfeit",),
    names={
        "standings": FIGURES,
        "teams": FIGURES,
        "tables": FIGURES,
        "seating": {"from_hand": "from_deal"},
        "penalties": {"hand": "deal", "points": "game_points"},
    },
    tie_break="opponents_matches_won",
    labels={
        "from_hand": gettext_noop("Took over from deal"),
        "points": gettext_noop("Game points"),
        "last": gettext_noop("Last before time was called"),
    },
    unused=("ema_id", "table_points", "victim", "minutes", "dead"),
)
