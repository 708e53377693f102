"""`windround website SLUG --to URL`, against real servers."""

import io
import re
import socket
import zipfile
from dataclasses import replace

import paramiko
import pytest
from django.core.management import CommandError, call_command

from mirroring.models import KnownHost
from tests import factories as make
from tests.mirroring.webspace.hosts import PASSWORD, as_text, files_in, new_key

pytestmark = pytest.mark.no_database


@pytest.fixture
def upload(tournament, monkeypatch, tmp_path):
    def upload(server, *more, url=None):
        monkeypatch.setenv("WINDROUND_WEB_PASSWORD", server.login.password)
        if server.login.key:
            (key := tmp_path / "key").write_text(server.login.key, newline="\r\n")
            more += ("--key", key)
        call_command(
            "website", "open", "--to", url or server.url, *more, stdout=(said := io.StringIO())
        )
        return said.getvalue()

    return upload


def shown_fingerprint(upload, server, match="Compare it"):
    with pytest.raises(CommandError, match=match) as refusal:
        upload(server, "--remove")  # which builds no pages
    return re.search(r"--fingerprint (\S+)", str(refusal.value))[1]


def test_the_web_space_follows_the_tournament(server, tournament, upload, tmp_path):
    def hosted():
        return b"".join(file.read_bytes() for file in server.www.rglob("*.html"))

    def check_it_equals_the_zip():
        files = files_in(server.www)
        call_command("website", "open", "-o", tmp_path / "site.zip")
        with zipfile.ZipFile(tmp_path / "site.zip") as archive:
            exported = {name: archive.read(name) for name in archive.namelist()}
        assert files.pop("windround-files.json") and files == exported

    upload(server, "--fingerprint", shown_fingerprint(upload, server))
    assert "0 sent, 0 removed" in upload(server)
    make.finish(make.table(tournament), 777, -777, 0, 0)
    rulebook = (server.www / "rulebook/index.html").stat().st_ino
    upload(server)
    assert b"777" in hosted() and (server.www / "rulebook/index.html").stat().st_ino == rulebook

    make.edit(tournament, hidden_from=1)
    upload(server)
    assert b"777" not in hosted() and not (server.www / "standings/after").exists()
    check_it_equals_the_zip()

    (server.www / "players" / "photo é.jpg").write_bytes(b"theirs")
    make.edit(tournament, private=True)
    upload(server)
    assert [path.name for path in server.www.rglob("*")] == ["players", "photo é.jpg"]


def test_a_changed_key_stops_it_and_a_wrong_login_is_named(server, upload):
    upload(server, "--remove", "--fingerprint", first := shown_fingerprint(upload, server))
    server.stop()
    with pytest.raises(CommandError, match="no connection"):
        upload(server, "--remove")
    server.start()
    second = shown_fingerprint(upload, server, match=f"changed from {re.escape(first)}")
    with pytest.raises(CommandError, match="not the one"):
        upload(server, "--remove", "--fingerprint", first)
    with pytest.raises(CommandError, match="cannot be opened or made"):
        upload(server, "--remove", "--fingerprint", second, url=server.url + "/a/b")
    wrong = {"key": as_text(new_key())} if server.login.key else {"password": "wrong"}
    server.login = replace(server.login, **wrong)
    with pytest.raises(CommandError, match="did not accept the user"):
        upload(server, "--remove")
    assert files_in(server.www) == {}


def test_a_certificate_from_an_authority_needs_no_pin_but_the_right_name(ftp, upload, monkeypatch):
    monkeypatch.setattr("certifi.where", lambda: str(ftp.certificate))
    said = upload(ftp, "--remove", url=ftp.url.replace("club@", f"club:{PASSWORD}@"))
    assert said.startswith(ftp.url) and not KnownHost.objects.exists()
    ftp.stop()
    ftp.start("elsewhere.test")
    with pytest.raises(CommandError, match="Compare it"):
        upload(ftp, "--remove")
    assert ftp.passwords_heard == [PASSWORD]


def test_a_link_that_drops_while_signing_in_is_no_wrong_password(openssh, upload, monkeypatch):
    fingerprint, sign_in = shown_fingerprint(upload, openssh), paramiko.Transport.auth_publickey

    def dropped(transport, *login):
        transport._send_message = lambda message: transport.sock.shutdown(socket.SHUT_RDWR)
        sign_in(transport, *login)

    monkeypatch.setattr(paramiko.Transport, "auth_publickey", dropped)
    with pytest.raises(CommandError, match="no connection"):
        upload(openssh, "--remove", "--fingerprint", fingerprint)


def test_a_server_may_hang_up_after_a_download_without_ending_tls(ftp, upload):
    ftp.hangs_up = True
    upload(ftp, "--fingerprint", shown_fingerprint(upload, ftp))
    assert "index.html" in files_in(ftp.www)
    upload(ftp, "--remove")  # which must first read its list of files
    assert files_in(ftp.www) == {}
