"""Long jobs: Celery tasks that report progress, can be stopped, and never run inside a request.

Imports no other app.
"""

from tournament.jobs.running import Failed, Run, check_still_there, large_write, task
from tournament.jobs.services import start, stop

__all__ = ["Failed", "Run", "check_still_there", "large_write", "start", "stop", "task"]
