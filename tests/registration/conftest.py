import email
import email.policy
import re
from datetime import timedelta

import pytest
from aiosmtpd.controller import Controller
from django.test import Client
from django.utils import timezone

from tests.factories import make_staff
from tests.support.servers import free_port


@pytest.fixture
def later(monkeypatch):
    """Moves the clock on."""
    real, ahead = timezone.now, [timedelta()]
    monkeypatch.setattr(timezone, "now", lambda: real() + ahead[0])

    def move(**time):
        ahead[0] += timedelta(**time)

    return move


@pytest.fixture
def organiser():
    def browser(tournament):
        client = Client()
        client.force_login(make_staff(tournament, "organiser").user)
        return client

    return browser


class Inbox:
    def __init__(self):
        self.mails, self.replies = [], []

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.replies:
            return self.replies.pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
        mail.recipients = envelope.rcpt_tos
        self.mails.append(mail)
        return "250 OK"

    def path(self):
        return re.search(r"/t/\S+", self.mails[-1].get_content())[0]


@pytest.fixture
def smtp():
    server = Controller(inbox := Inbox(), hostname="127.0.0.1", port=free_port(), ready_timeout=60)
    server.start()
    inbox.url = f"smtp://127.0.0.1:{server.port}"
    yield inbox
    server.stop()
