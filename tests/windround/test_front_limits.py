"""The front answers /healthz, and keeps its memory and sockets, whatever clients and views do."""

import http.client
import queue
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from tests.support.servers import eventually
from windround import health
from windround.front import app, bodies, downloads, headers, pages, probe
from windround.front.messages import Answer


def connect(site, request):
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    client.settimeout(30)
    client.connect(("127.0.0.1", site.port))
    client.sendall(request)
    return client


def connections(site):
    return len(site.server.server_state.connections)


def test_healthz_answers_with_every_thread_stuck(site, monkeypatch):
    free, stuck = threading.Event(), []

    def stick(*_arguments):
        stuck.append(1)
        free.wait(60)

    monkeypatch.setattr(health.HealthMiddleware, "process_exception", stick)
    monkeypatch.setattr(probe, "ANSWER_SECONDS", 30)
    with ThreadPoolExecutor(app.THREADS) as pool:
        try:
            for _thread in range(app.THREADS):
                pool.submit(site.get, "/nowhere/")
            eventually(lambda: len(stuck) == app.THREADS)
            assert site.get("/healthz").text == "ok\n"
            monkeypatch.setattr(probe, "STUCK_SECONDS", 0)
            answer = site.get("/healthz")
            assert (answer.status, answer.text) == (503, "Every thread is stuck.\n")
        finally:
            free.set()
    assert site.get("/healthz").status == 200

    free.clear()
    monkeypatch.setattr(health.HealthMiddleware, "_probe", stick)
    monkeypatch.setattr(probe, "ANSWER_SECONDS", 0.05)
    assert site.get("/healthz").status == 503
    monkeypatch.undo()
    free.set()


@pytest.mark.parametrize("request_line", [b"POST /nowhere/", b"GET /healthz"])
def test_a_trickled_body_is_ended_whether_or_not_it_is_read(site, monkeypatch, request_line):
    monkeypatch.setattr(bodies, "MAX_SILENCE_SECONDS", 0.3)
    monkeypatch.setattr(headers, "MAX_HEAD_SECONDS", 0.3)
    head = request_line + b" HTTP/1.1\r\nHost: hall.test\r\nContent-Length: 100000\r\n\r\n"
    with site.paused():
        client = connect(site, head)
    with client:

        def ended():
            with suppress(OSError):
                client.send(b"x")
            return site.server.server_state.total_requests == 1 and not connections(site)

        eventually(ended)


def test_an_unread_download_is_ended_and_a_read_one_is_not(site, monkeypatch):
    size = 20_000_000

    async def large(_scope):
        return Answer(200, [(b"content-length", b"%d" % size)], bytes(size))

    monkeypatch.setattr(site.front.probe, "answer", large)
    monkeypatch.setattr(downloads, "READING_SECONDS", 0.05)
    request = b"GET /healthz HTTP/1.1\r\nHost: hall.test\r\n\r\n"
    check, due = downloads.BoundedDownloads._check, queue.Queue()
    with monkeypatch.context() as patch:
        # The period ends when the test says so: once more is read than the system's buffers hold.
        patch.setattr(downloads.BoundedDownloads, "_check", lambda *given: due.put(given))
        with connect(site, request) as client, http.client.HTTPResponse(client) as answer:
            answer.begin()
            first = answer.read(size // 2)
            site.loop.call_soon_threadsafe(check, *due.get(timeout=30))
            with site.paused():  # so the check is over
                assert connections(site) == 1
            assert len(first + answer.read()) == size
    eventually(lambda: not connections(site))
    with connect(site, request) as client:
        assert client.recv(12) == b"HTTP/1.1 200"
        eventually(lambda: not connections(site), 20)


def test_long_addresses_count_towards_the_page_cache(site, monkeypatch):
    monkeypatch.setattr(pages, "MAX_BYTES", 100_000)
    for number in range(8):
        assert site.get(f"/static/css/printouts.css?{number}{'x' * 30_000}").status == 200
    assert 0 < len(site.front.pages.pages) <= 3
