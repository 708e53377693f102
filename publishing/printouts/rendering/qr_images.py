"""QR codes as a PDF's own images. An engine would unpack each from a PNG, and pack it in colour."""

from PIL import Image
from pypdf.generic import BooleanObject, DecodedStreamObject, NameObject, NumberObject, StreamObject

from publishing.printouts.rendering.geometry import MM_PER_POINT, Box
from publishing.printouts.rendering.markup import PIXELS_A_MODULE, QUIET_ZONE, qr_code

_DARK_IS_BLACK = bytes([255] + [0] * 255)


def image(address: str) -> StreamObject:
    matrix = qr_code(address).matrix
    modules = Image.frombytes("L", (len(matrix),) * 2, b"".join(matrix).translate(_DARK_IS_BLACK))
    whole = Image.new("1", (len(matrix) + 2 * QUIET_ZONE,) * 2, "white")
    whole.paste(modules, (QUIET_ZONE, QUIET_ZONE))
    side = whole.width * PIXELS_A_MODULE
    plain = DecodedStreamObject()
    plain.set_data(whole.resize((side, side), Image.Resampling.NEAREST).tobytes())
    made = plain.flate_encode()
    names = {"/Type": "/XObject", "/Subtype": "/Image", "/ColorSpace": "/DeviceGray"}
    numbers = {"/Width": side, "/Height": side, "/BitsPerComponent": 1}
    made.update({NameObject(key): NameObject(name) for key, name in names.items()})
    made.update({NameObject(key): NumberObject(number) for key, number in numbers.items()})
    made[NameObject("/Interpolate")] = BooleanObject(False)
    return made


def placing(name: str, box: Box, page_height: float) -> bytes:
    """The operators that show an image there. `page_height` is in points."""
    x, y, width, height = (round(length, 2) / MM_PER_POINT for length in box)
    return b"q %f 0 0 %f %f %f cm %s Do Q" % (
        width,
        height,
        x,
        page_height - y - height,
        name.encode(),
    )
