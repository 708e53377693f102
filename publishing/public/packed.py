"""HTML that is kept in memory, in a quarter of the room."""

import zlib

# Below this little is saved. Above it packing takes too long for a text that keeps changing.
SMALLEST_BYTES, LARGEST_CHANGING_BYTES = 2 * 1024, 48 * 1024


class Packed:
    __slots__ = ("content", "length")

    def __init__(self, text: bytes, *, lasting: bool = False) -> None:
        self.length = len(text)
        worth = len(text) >= SMALLEST_BYTES and (lasting or len(text) <= LARGEST_CHANGING_BYTES)
        packed = zlib.compress(text, 1) if worth else text
        self.content = packed if len(packed) < len(text) else text

    def unpacked(self) -> bytes:
        if len(self.content) == self.length:
            return self.content
        return zlib.decompress(self.content, bufsize=self.length)
