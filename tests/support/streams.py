import json
import zlib
from urllib.parse import urlencode

from publishing.live.patches import without_revision


class Stream:
    """A viewer of Server-Sent Events, over real HTTP."""

    def __init__(self, site, path, headers=None):
        self.client = site.connect()
        self.client.request("GET", path, headers=headers or {})
        self.response = self.client.getresponse()
        self.lines = self._lines()

    def _lines(self):
        gzipped, rest = self.response.headers["Content-Encoding"] and zlib.decompressobj(31), b""
        while part := self.response.read1():
            *lines, rest = (rest + (gzipped.decompress(part) if gzipped else part)).split(b"\n")
            yield from lines

    def next_data(self):
        """None once the stream has ended."""
        return next((json.loads(line[5:]) for line in self.lines if line[:5] == b"data:"), None)

    def next_revision(self):
        return (self.next_data() or {}).get("revision")

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.response.close()
        self.client.close()


def patched(old, patch):
    parts = patch["parts"]
    return b"".join(p.encode() if isinstance(p, str) else old[p[0] : sum(p)] for p in parts)


class Follower(Stream):
    """Loads a page, and then has its changes pushed."""

    def __init__(self, site, path, headers=None, meanwhile=lambda: None):
        self.site, self.path, self.headers = site, path, headers or {}
        page = site.get(path, headers)
        self.text, self.tag = without_revision(page.body), page.headers["X-Windround-Page"]
        meanwhile()
        query = urlencode({"page": path, "have": self.tag})
        events = f"/t/{path.split('/')[2]}/events/?{query}"
        super().__init__(site, events, {"Accept-Encoding": "gzip", **self.headers})

    def next(self):
        if "parts" in (news := self.next_data()):
            assert news["from"] in ("", self.tag)
            self.text, self.tag = patched(self.text, news), news["to"]
        return news

    def fresh(self):
        return without_revision(self.site.get(self.path, self.headers).body)
