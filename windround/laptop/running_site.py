"""Whether a site already runs on this data folder, and where.

A lock tells, since the system frees it however the program ends. The address is in a file beside
it, which appears when the site is about to answer.
"""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from tournament.storage import whole_file


@dataclass(frozen=True)
class RunningSite:
    url: str
    release: str
    program: str = str(Path(__file__).parent)  # a folder of the code that it runs


class Claim:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.lock = FileLock(folder / "serving.lock")
        self.file = folder / "serving.json"

    def take(self) -> bool:
        """False while another process has it."""
        if not self.lock.is_locked:
            try:
                self.lock.acquire(blocking=False)
            except Timeout:
                return False
            self.file.unlink(missing_ok=True)  # left by one that was killed
        return True

    def publish(self, site: RunningSite) -> None:
        # A site on a full disk can still be read, and should start.
        with suppress(OSError):
            if not self.take():
                return
            with whole_file(self.file) as file:
                file.write(json.dumps(asdict(site)).encode())

    def holder(self) -> RunningSite | None:
        """None while it is still starting."""
        try:
            said = json.loads(self.file.read_bytes())
            return RunningSite(said["url"], said["release"], said["program"])
        except (OSError, ValueError, KeyError):
            return None

    def close(self) -> None:
        if self.lock.is_locked:
            self.file.unlink(missing_ok=True)
            self.lock.release()
