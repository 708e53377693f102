"""The list of what we have put in a folder. It lies on the host, where any computer finds it."""

import json
import re
from dataclasses import asdict, dataclass, field

from django.utils.translation import gettext as _

from tournament.errors import Refused

NAME = "windround-files.json"
MOST_BYTES = 16 * 1024 * 1024
# Whatever the list says, nothing outside the folder, and no hidden file, is touched.
_PATH = re.compile(r"\w[\w.@-]*(/\w[\w.@-]*)*")


@dataclass
class Inventory:
    event: str
    # Each file's digest. An empty one means that an upload was about to write it.
    files: dict[str, str] = field(default_factory=dict)
    folders: list[str] = field(default_factory=list)

    def to_bytes(self) -> bytes:
        return json.dumps(asdict(self), sort_keys=True).encode()

    @staticmethod
    def from_bytes(content: bytes) -> "Inventory":
        try:
            found = Inventory(**json.loads(content))
            if all(_PATH.fullmatch(path) for path in [*found.files.keys(), *found.folders]):
                return found
        except (ValueError, TypeError, AttributeError, RecursionError):
            pass
        message = _(
            "The file %(name)s on the web space is damaged. Empty the folder, or use another."
        )
        raise Refused("damaged-inventory", message % {"name": NAME})
