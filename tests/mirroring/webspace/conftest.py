import pytest

from tests import factories as make
from tests.mirroring.webspace.hosts import Ftp, OpenSsh


def running(kind, tmp_path):
    (folder := tmp_path / kind.__name__).mkdir()
    server = kind(folder)
    server.start()
    yield server
    server.stop()


@pytest.fixture
def openssh(tmp_path):
    yield from running(OpenSsh, tmp_path)


@pytest.fixture
def ftp(tmp_path):
    yield from running(Ftp, tmp_path)


@pytest.fixture(params=["openssh", "ftp"])
def server(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def tournament(db, monkeypatch):
    # Cutting the real fonts takes seconds.
    monkeypatch.setattr("publishing.pages.fonts.content", str.encode)
    return make.make_tournament(players=4, sessions=1)
