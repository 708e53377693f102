"""The fragments of one page of the static site, so that a changed page is rendered only in part."""

import marshal
from collections.abc import Callable

from publishing.live.input_digests import InputDigests


class BuiltFragments:
    """Templates find it as `built_fragments`: see `publishing.templatetags.fragments`."""

    def __init__(self, digests: InputDigests, earlier: bytes) -> None:
        self.digests = digests
        self.earlier: dict[str, str] = marshal.loads(earlier) if earlier else {}
        self.now: dict[str, str] = {}
        self.inside = False

    def render(self, inputs: tuple[object, ...], work: Callable[[], str]) -> str:
        """`inputs` tell the fragment from the page's others too. Only the outermost are kept."""
        if self.inside or not (digest := self.digests.of_inputs(inputs)):
            return work()
        if (html := self.earlier.get(digest)) is None:
            self.inside = True
            try:
                html = str.__str__(work())  # which makes a SafeString plain
            finally:
                self.inside = False
        self.now[digest] = html
        return html

    def as_bytes(self) -> bytes:
        return marshal.dumps(self.now)  # several times as quick as JSON
