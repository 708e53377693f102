"""Long jobs: Celery tasks that report progress, can be stopped, and never run inside a request.

Imports no other app.
"""

from tournament.jobs.running import Failed, Run, task
from tournament.jobs.services import start, stop

__all__ = ["Failed", "Run", "start", "stop", "task"]
