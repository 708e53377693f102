"""A referee's phone that holds one table, and queues its entries as the real script does."""

import json
from itertools import count

from django.test import Client

_KEYS = count(10**16)


def signed_in(staff):
    client = Client()
    client.force_login(staff.user)
    return client


class Phone:
    def __init__(self, client, session, table, old=False):
        """An `old` phone still runs the script of release 0.1.0, which goes by numbers alone."""
        self.client, self.old, self.queue = client, old, []
        self.place = {"session": session, "table": table}
        state = client.get("/t/open/referee/state/", {"session": session}).json()
        [shown] = [one for one in state["session"]["tables"] if one["number"] == table]
        self.hands = shown["hands"]

    def enter(self, content):
        lines = [{"hand": hand["id"], "content": hand["content"]} for hand in self.hands]
        naming = {"follows": lines[-1]["hand"] if lines else "start", "earlier": lines}
        entry = self.add("result", naming, number=len(lines) + 1, content=content)
        self.hands.append({"id": f"after:{entry['key']}", "content": content})

    def add(self, kind, naming, **fields):
        entry = {"key": str(next(_KEYS)), "kind": kind} | self.place | fields
        self.queue.append(entry if self.old else entry | naming)
        return self.queue[-1]

    def send(self, changes=None):
        """The first entry of the queue. It stays there if the answer is "stop"."""
        entry = self.queue[0] = self.queue[0] | (changes or {})
        new = (one for one in self.queue[1:] if one["kind"] == "result" and not one.get("seen"))
        later = {} if self.old else {"later": [{"content": one["content"]} for one in new]}
        answer = self.post(entry | later)
        if answer["outcome"] != "stop":
            self.queue.pop(0)
            if answer.get("hand") and not self.old:
                self._follow(entry, answer)
        return answer

    def post(self, entry):
        response = self.client.post(
            "/t/open/referee/entries/", json.dumps(entry), "application/json"
        )
        assert response.status_code == 200, response.content
        return response.json()

    def _follow(self, saved, answer):
        """Later entries go on from the hand that this one has become."""
        names = ["start", *(hand["id"] for table in answer["tables"] for hand in table["hands"])]
        if answer["hand"] not in names:
            return
        alias, moved = f"after:{saved['key']}", names.index(answer["hand"]) - saved["number"]
        for entry in self.queue:
            if entry.get("number", 0) >= saved["number"]:
                entry["number"] += moved
            if entry.get("follows") == alias:
                entry["follows"] = answer["hand"]
            for line in entry.get("earlier", ()):
                if line["hand"] == alias:
                    line["hand"] = answer["hand"]
