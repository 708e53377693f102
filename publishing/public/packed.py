"""HTML that is kept in memory, in a quarter of the room."""

import zlib

# Below this little is saved. Above it pages are few, change often, and take long to pack.
SMALLEST_BYTES, LARGEST_BYTES = 2 * 1024, 48 * 1024


class Packed:
    __slots__ = ("content", "length")

    def __init__(self, text: bytes) -> None:
        self.length = len(text)
        packed = zlib.compress(text, 1) if SMALLEST_BYTES <= len(text) <= LARGEST_BYTES else text
        self.content = packed if len(packed) < len(text) else text

    def unpacked(self) -> bytes:
        if len(self.content) == self.length:
            return self.content
        return zlib.decompress(self.content, bufsize=self.length)
