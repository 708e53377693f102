"""Puts a page together from its kept parts in one step.

Django copies what a tag returns once for each tag and template around it, which is costly for a
page as long as the standings. So a long part goes through the templates as a short placeholder.
"""

from django.utils.safestring import SafeString

# Users' text is escaped, and so cannot have it.
_PLACEHOLDER = "<kept-piece "
SHORTEST_BYTES = 1024


class Pieces:
    """Those of one rendering. Whoever hands this to a template must have the result `filled`."""

    def __init__(self) -> None:
        self.kept: list[bytes] = []

    def placeholder(self, html: bytes) -> SafeString:
        if len(html) < SHORTEST_BYTES:
            return SafeString(html.decode())
        self.kept.append(html)
        return SafeString(f"{_PLACEHOLDER}{len(self.kept) - 1}>")

    def filled(self, html: bytes) -> bytes:
        first, *rest = html.split(_PLACEHOLDER.encode())
        parts = [first]
        for part in rest:
            index, _, after = part.partition(b">")
            parts += self.kept[int(index)], after
        return b"".join(parts)
