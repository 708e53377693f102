"""The Celery app. Results and progress live in the Job row, so Redis holds nothing that matters."""

import ssl

from celery import Celery
from django.conf import settings

# Redis answers in a millisecond, so this much silence means that it will not.
REDIS_SECONDS = 2
SENDING = {"max_retries": 0, "socket_timeout": REDIS_SECONDS}


def tls_for(url: str) -> dict[str, object]:
    """Left alone, Celery would take any certificate."""
    checks: dict[str, object] = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
    return checks if url.startswith("rediss:") else {}


app = Celery("windround")
app.conf.update(
    broker_url=settings.REDIS_URL or "memory://",
    broker_use_ssl=tls_for(settings.REDIS_URL),
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_transport_options={
        "socket_connect_timeout": 1,
        "socket_timeout": 10,
        "visibility_timeout": 60,
    },
    task_ignore_result=True,
    task_publish_retry=False,
    # A message stays in Redis until its job has ended, so a killed worker loses nothing.
    task_acks_late=True,
    task_reject_on_worker_lost=True,
    # Our own log hides the codes in addresses.
    worker_hijack_root_logger=False,
    worker_prefetch_multiplier=1,
    worker_cancel_long_running_tasks_on_connection_loss=False,
)
