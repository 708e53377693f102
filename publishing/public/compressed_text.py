"""HTML that is kept in memory, in a quarter of the room."""

import zlib

# Below this little is saved. Above it compressing takes too long for a text that keeps changing.
MIN_BYTES, MAX_CHANGING_BYTES = 2 * 1024, 48 * 1024


class CompressedText:
    """`content` is the text itself where compressing it would not pay."""

    __slots__ = ("content", "length")

    def __init__(self, text: bytes, *, seldom_changes: bool = False) -> None:
        self.length = len(text)
        pays = len(text) >= MIN_BYTES and (seldom_changes or len(text) <= MAX_CHANGING_BYTES)
        compressed = zlib.compress(text, 1) if pays else text
        self.content = compressed if len(compressed) < len(text) else text

    def decompressed(self) -> bytes:
        if len(self.content) == self.length:
            return self.content
        return zlib.decompress(self.content, bufsize=self.length)
