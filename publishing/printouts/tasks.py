from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from publishing.printouts import files
from publishing.printouts.orders import Edition, PrintRequest
from tournament import jobs


@jobs.task
def render(run: jobs.Run, *, order: dict[str, Any], asked: str) -> dict[str, Any]:
    def progress(done: int, count: int) -> None:
        note = _("Page %(number)s of %(count)s") % {"number": done, "count": count}
        run.progress(done / count, note)

    edition = Edition(run.tournament, replace(PrintRequest(**order), only=tuple(order["only"])))
    return {"pages": files.make(edition, asked=asked, progress=progress).pages}
