"""What this site will and will not contact. Only servers of the test's own are reached."""

import shutil
import socket
import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from mirroring import transport
from mirroring.addresses import is_local, site_of
from tests.support.needs import need
from tests.support.refusals import refusal


@pytest.fixture
def serve():
    servers = []

    def serve(status, body=b"", headers=(), tls=None):
        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                self.rfile.read(int(self.headers["Content-Length"]))
                server.asked += 1
                self.send_response(status)
                for name, value in {"Content-Length": len(body), **dict(headers)}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *said):
                pass

        servers.append(server := HTTPServer(("127.0.0.1", 0), Handler))
        server.asked = 0
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.url = f"http{'s' * bool(tls)}://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        return server

    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()


def code_of(url):
    return refusal(transport.post, url, "code", {})[1]


def test_addresses():
    assert site_of(" HTTPS://Results.Example.org/t/open/ ") == "https://results.example.org"
    assert site_of("http://[::1]:8000") == "http://[::1]:8000"
    for bad in ("", "example.org", "ftp://a", "http://a:b@c", "http://a:99999", "http://a b"):
        assert refusal(site_of, bad)[1] == "bad-address"
    assert all(map(is_local, ["127.0.0.1", "192.168.1.5", "fd00::1", "::ffff:10.0.0.1"]))
    assert not any(map(is_local, ["203.0.113.9", "172.32.0.1", "2001:db8::1", "0.0.0.0", ""]))


def test_plain_http_goes_only_to_the_local_addresses_of_a_name(monkeypatch):
    tried, found = [], ["203.0.113.9"]

    def connect(address, timeout):
        tried.append(address[0])
        raise ConnectionRefusedError

    monkeypatch.setattr(socket, "create_connection", connect)
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: [[0] * 4 + [[a]] for a in found])
    assert (code_of("http://mirror.test"), tried) == ("needs-https", [])
    found.append("192.168.1.5")
    assert (code_of("http://mirror.test"), tried) == ("unreachable", ["192.168.1.5"])


def test_a_site_takes_no_plain_http_from_outside(client):
    assert client.post("/mirror/", REMOTE_ADDR="203.0.113.9").json()["code"] == "needs-https"


def test_answers_that_are_not_a_mirrors(serve, monkeypatch):
    elsewhere = serve(200)
    assert code_of(serve(307, headers={"Location": elsewhere.url}).url) == "redirected"
    assert not elsewhere.asked
    assert code_of(serve(404, b"<html>").url) == "not-windround"
    assert code_of(serve(502, b"<html>").url) == "unreachable"
    assert code_of(serve(200, b"half", headers={"Content-Length": 8}).url) == "unreachable"
    monkeypatch.setattr(transport, "MOST_FILE_BYTES", 10)
    assert code_of(serve(200, b"x" * 11).url) == "not-windround"


def test_a_silent_site_is_given_up(monkeypatch):
    monkeypatch.setattr(transport, "SILENCE_SECONDS", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        assert code_of(f"http://127.0.0.1:{listener.getsockname()[1]}") == "unreachable"


def test_the_certificate_is_checked(serve, tmp_path, monkeypatch):
    openssl = need(shutil.which("openssl"), "needs OpenSSL: apt install openssl")
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test"
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([openssl, *request.split(), *files], check=True, capture_output=True)
    (tls := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(certificate, key)
    server = serve(200, b"ok", tls=tls)
    assert (code_of(server.url), server.asked) == ("bad-certificate", 0)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    monkeypatch.setattr(transport, "_tls", transport._tls.__wrapped__)
    assert transport.post(server.url, "code", {}) == b"ok"
