"""What a person is told after a write, whether it was made at once or as a job."""

from dataclasses import asdict, dataclass, field
from typing import Any

from django.contrib import messages
from django.http import HttpRequest

from tournament.models import Job
from tournament.pages import offer_undo


@dataclass(frozen=True)
class Outcome:
    text: str
    next_url: str
    undo_url: str = ""
    notes: list[str] = field(default_factory=list)

    def as_result(self) -> dict[str, Any]:
        return {"outcome": asdict(self)}

    def tell(self, request: HttpRequest) -> str:
        """Returns where to go next."""
        if self.undo_url:
            offer_undo(request, self.text, self.undo_url)
        else:
            messages.success(request, self.text)
        for note in self.notes:
            messages.info(request, note)
        return self.next_url


def onward(request: HttpRequest, job: Job) -> str:
    """Where a job that is done leads, if anywhere."""
    if job.state != Job.State.DONE:
        return ""
    outcome = job.result.get("outcome") if isinstance(job.result, dict) else None
    return Outcome(**outcome).tell(request) if outcome else job.next_url
