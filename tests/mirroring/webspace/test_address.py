import pytest

from mirroring.webspace import address
from tournament.errors import Refused


@pytest.mark.parametrize(
    ("url", "parts"),
    [
        ("sftp://club@Host.test/var/www/", ("club", "host.test", 22, "/var/www", "")),
        (" SFTP://club@host.test:2222/~/a%20b ", ("club", "host.test", 2222, "a b", "")),
        (
            "ftps://me@club.test:p@s:s/w#rd@[::1]/www",
            ("me@club.test", "::1", 21, "www", "p@s:s/w#rd"),
        ),
        ("ftps://club:a%40b@host.test", ("club", "host.test", 21, ".", "a@b")),
    ],
)
def test_an_address_is_read_and_written_again_without_its_password(url, parts):
    found, password = address.parse(url)
    assert (found.user, found.host, found.port, found.folder, password) == parts
    assert address.parse(str(found)) == (found, "")


@pytest.mark.parametrize(
    "url",
    [
        "ftp://club:hunter2@host.test/",
        "https://club:hunter2@host.test/",
        "club:hunter2@host.test",
        "sftp://club:hunter2",
        "ftps://me@club.test:hunter2",
        "sftp://club:hunter2@host.test:99999/",
        "ftps://club:hunter2@host.test/a%0D%0Ab",
    ],
)
def test_one_that_is_refused_does_not_show_its_password(url):
    with pytest.raises(Refused) as refusal:
        address.parse(url)
    shown = address.without_password(url)
    assert "hunter2" not in refusal.value.message + shown and "club" in shown
