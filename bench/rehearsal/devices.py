"""The three roads that a result can take: the API, a referee's phone, and the desk's form."""

import json
import time
import uuid
from dataclasses import asdict
from html.parser import HTMLParser
from urllib.parse import urlencode

from bench.live.hall import SLUG
from bench.rehearsal.ledger import Foul, Hand, Sheet
from bench.rehearsal.network import PATIENCE_SECONDS, Client, Failure, Network, Reply, Request

JSON = {"Content-Type": "application/json"}


def _given(foul: Foul) -> dict:
    return {name: value for name, value in asdict(foul).items() if value is not None}


def place(sheet: Sheet) -> str:
    return f"sessions/{sheet.session}/tables/{sheet.table}/"


class Api(Client):
    ROOT = f"/api/v1/tournaments/{SLUG}/"

    def __init__(self, network: Network, seed: str, token: str) -> None:
        super().__init__(network, seed)
        self.token, self.proof = token, {"Authorization": f"Token {token}"}

    def read(self, path: str) -> Reply:
        return self.get(self.ROOT + path, dict(self.proof))

    def write(self, path: str, body=None, *, method="POST", seen=None, repeatable=True):
        headers = self.proof | JSON | {"Idempotency-Key": uuid.uuid4().hex}
        headers |= {"If-Match": seen} if seen else {}
        request = Request(method, self.ROOT + path, json.dumps(body or {}).encode(), headers)
        return self.send(request, repeatable=repeatable).expect(200, 201, 202, 204).json()

    def upload(self, kind: str, text: str) -> None:
        head = 'Content-Disposition: form-data; name="file"; filename="list.csv"'
        body = f"--cut\r\n{head}\r\n\r\n{text}\r\n--cut--\r\n".encode()
        headers = self.proof | {"Content-Type": "multipart/form-data; boundary=cut"}
        self.send(Request("POST", f"{self.ROOT}imports/{kind}/", body, headers)).expect(200)

    def run_job(self, path: str, body: dict) -> str:
        """Starts a job and waits for it. Returns its address."""
        job = self.write(path, body, repeatable=False)
        address, deadline = f"jobs/{job['id']}/", time.monotonic() + 3 * PATIENCE_SECONDS
        while job["state"] in ("waiting", "running") and time.monotonic() < deadline:
            time.sleep(0.2)
            job = self.read(address).json()
        if job["state"] != "done":
            raise Failure(f"{job['title']} is {job['state']}: {job['error']}")
        return address

    def _change(self, method: str, sheet: Sheet, number: int, body=None, more="") -> None:
        path = f"{place(sheet)}hands/{number}/"
        self.write(path + more, body, method=method, seen=self.read(path).headers["ETag"])

    def enter(self, sheet: Sheet, number: int, hand: Hand) -> None:
        self.write(f"{place(sheet)}hands/{number}/", asdict(hand), method="PUT")

    def correct(self, sheet: Sheet, number: int, hand: Hand) -> None:
        self._change("PUT", sheet, number, asdict(hand))

    def insert(self, sheet: Sheet, number: int, hand: Hand) -> None:
        self._change("POST", sheet, number, asdict(hand), "insert/")

    def remove(self, sheet: Sheet, number: int) -> None:
        self._change("DELETE", sheet, number)

    def penalise(self, sheet: Sheet | None, foul: Foul) -> object:
        session = sheet and sheet.session
        return self.write("penalties/", _given(foul) | {"session": session})["number"]

    def cancel(self, sheet: Sheet, penalty: object) -> None:
        self.write(f"penalties/{penalty}/cancel/", {"reason": "Given in error"})

    def end(self, sheet: Sheet) -> None:
        self.write(f"{place(sheet)}end/")

    def confirm(self, sheet: Sheet) -> None:
        self.write(f"{place(sheet)}confirm/")


class Inputs(HTMLParser):
    def __init__(self, page: Reply) -> None:
        super().__init__()
        self.values: dict[str, str] = {}
        self.feed(page.body.decode())

    def handle_starttag(self, tag: str, attrs: list) -> None:
        given = dict(attrs)
        if tag == "input" and "name" in given and given.get("type") not in ("checkbox", "radio"):
            self.values[given["name"]] = given.get("value") or ""


class Browser(Client):
    def submit(self, path: str, page: Reply, typed: dict) -> Reply:
        body = urlencode(Inputs(page).values | typed).encode()
        headers = {"Content-Type": "application/x-www-form-urlencoded", "Accept": "text/html"}
        return self.send(Request("POST", path, body, headers))

    def arrive(self, link: str, **typed: str):
        self.submit(link, self.get(link), typed).expect(302)
        return self


class Desk(Browser):
    def type_sheet(self, sheet: Sheet) -> None:
        path = f"/t/{SLUG}/desk/{place(sheet)}"
        typed = {f"total-{seat}": points for seat, points in enumerate(sheet.sums())}
        for number, hand in enumerate([] if sheet.sums_only else sheet.hands, 1):
            typed |= {f"{name}-{number}": value or "" for name, value in asdict(hand).items()}
            typed[f"value-{number}"] = hand.value
        page = self.get(path)
        # The page may ask "is that right?", or say that the sheet changed: save it again.
        for _ in range(4):
            page = self.submit(path, page, typed).expect(302, 400, 409)
            if page.status == 302:
                break
        self.get(page.expect(302).headers["Location"])


class Phone(Browser):
    """Sends what static/js/referee/sync.js sends, and keeps what acknowledged.js keeps."""

    def __init__(self, network: Network, seed: str) -> None:
        super().__init__(network, seed)
        self.kept: list[tuple[dict, dict]] = []  # each entry and its answer
        self.names: dict[str, str] = {}  # for ids and versions that died with a site

    def _send(self, kind: str, sheet: Sheet, **more: object) -> str:
        entry = {"key": uuid.uuid4().hex, "kind": kind, "session": sheet.session}
        self._deliver(entry | {"table": sheet.table} | more)
        return f"after:{entry['key']}"

    def _deliver(self, entry: dict) -> None:
        named = ("hand", "seen", "penalty")
        entry = entry | {n: self.names[entry[n]] for n in named if entry.get(n) in self.names}
        term = {"term": self.kept[0][1]["receipt"]["term"]} if self.kept else {}
        body = json.dumps(entry | term).encode()
        headers = JSON | {"X-CSRFToken": self.cookies["csrftoken"]}
        answer = self.send(Request("POST", f"/t/{SLUG}/referee/entries/", body, headers))
        told = answer.expect(200).json()
        if told["outcome"] == "new-term":
            self._settle(told["past_terms"])
            self._deliver(entry)
        elif told["outcome"] == "saved":
            self.kept.append((entry, told))
        else:
            raise Failure(f"A phone's {body} was not saved: {told['detail']}")

    def _settle(self, ends: list[dict]) -> bool:
        past = [one for one in self.kept if one[1]["receipt"]["term"] <= len(ends)]
        self.kept = self.kept[len(past) :]
        for entry, told in past:
            if told["receipt"]["revision"] > ends[told["receipt"]["term"] - 1]["revision"]:
                self.network.count("acknowledged entries sent again")
                self._deliver(entry)
                makes_hand = entry["kind"] == "insert" or "seen" not in entry
                for name in filter(None, [told["made"], makes_hand and told["hand"]]):
                    self.names.setdefault(name, f"after:{entry['key']}")
        return bool(past)

    def look(self, session: int) -> dict:
        state = self.get(f"/t/{SLUG}/referee/state/?session={session}").json()
        return self.look(session) if self._settle(state["past_terms"]) else state

    def _change(self, kind: str, sheet: Sheet, number: int, **more: object) -> None:
        tables = self.look(sheet.session)["session"]["tables"]
        [table] = (table for table in tables if table["number"] == sheet.table)
        hand = table["hands"][number - 1]
        seen = {"seen": hand["version"], "hand": hand["id"], "was": hand["content"]}
        self._send(kind, sheet, number=number, **seen, **more)

    def enter(self, sheet: Sheet, number: int, hand: Hand) -> None:
        self._send("result", sheet, number=number, content=asdict(hand))

    def correct(self, sheet: Sheet, number: int, hand: Hand) -> None:
        self._change("result", sheet, number, content=asdict(hand))

    def insert(self, sheet: Sheet, number: int, hand: Hand) -> None:
        self._change("insert", sheet, number, content=asdict(hand))

    def remove(self, sheet: Sheet, number: int) -> None:
        self._change("remove", sheet, number)

    def penalise(self, sheet: Sheet, foul: Foul) -> object:
        return self._send("penalty", sheet, foul=_given(foul))

    def cancel(self, sheet: Sheet, penalty: object) -> None:
        self._send("cancel", sheet, penalty=penalty, reason="Given in error")

    def end(self, sheet: Sheet) -> None:
        self._send("end", sheet)

    def confirm(self, sheet: Sheet) -> None:
        self._send("confirm", sheet, totals=sheet.totals())
