"""What a game adds to the shared public pages.

`publishing.PACKAGE.public` may define a function for each page that docs/pages.md lists. Each gives
more context for its page, which then includes `games/PACKAGE/public/NAME.html`.
"""

from typing import Any

from scoring.read_model import Record
from tournament.game_modules import optional_module


def part(page: str, record: Record, *subject: object) -> dict[str, Any]:
    package = record.game.package
    build = getattr(optional_module(f"windround.plugins.{package}.pages"), page, None)
    if build is None:
        return {}
    return {"game_part": f"{package}/pages/{page}.html", **build(record, *subject)}
