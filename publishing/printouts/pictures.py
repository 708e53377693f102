"""Turn an uploaded picture into a small, plain PNG that is safe to keep and to print."""

import warnings
from io import BytesIO
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from tournament.errors import Refused

if TYPE_CHECKING:
    from PIL import Image

MAX_LOGO_BYTES = 5_000_000
MAX_LOGO_PIXELS = 25_000_000
# Over 550 dots an inch at the largest size that is printed.
KEPT_SIDE = 600
# No SVG or EPS: they can name other files, or need other programs.
FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
# By EXIF's orientation. Pillow's own helper also rewrites the other tags, and fails on odd ones.
UPRIGHT = {
    2: "FLIP_LEFT_RIGHT",
    3: "ROTATE_180",
    4: "FLIP_TOP_BOTTOM",
    5: "TRANSPOSE",
    6: "ROTATE_270",
    7: "TRANSVERSE",
    8: "ROTATE_90",
}


def as_logo(content: bytes) -> bytes:
    from PIL import Image  # 3 MB, which most web processes never need

    if len(content) > MAX_LOGO_BYTES:
        text = _("A logo may have %(most)s MB at most. Save it smaller and try again.")
        raise Refused("logo-too-large", text % {"most": MAX_LOGO_BYTES // 10**6}, "logo")
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            # Once WeasyPrint is imported, loading alone would accept half a PNG.
            Image.open(BytesIO(content), formats=FORMATS).verify()
            picture = Image.open(BytesIO(content), formats=FORMATS)
        # The header tells the size, so this comes before any pixel is decoded.
        if picture.width * picture.height <= MAX_LOGO_PIXELS:
            return _flatten(picture)
    except Image.DecompressionBombError:
        pass
    except (OSError, SyntaxError, ValueError, IndexError) as error:  # a PNG with no pixels
        text = _("This is not a picture that we can read. Save it as PNG or JPEG and try again.")
        raise Refused("logo-unreadable", text, "logo") from error
    text = _("A logo may have %(most)s million pixels at most. Save it smaller and try again.")
    raise Refused("logo-too-large", text % {"most": MAX_LOGO_PIXELS // 10**6}, "logo")


def _flatten(picture: "Image.Image") -> bytes:
    """Upright, on white and without metadata."""
    from PIL import ExifTags, Image

    picture.draft(None, (2 * KEPT_SIDE, 2 * KEPT_SIDE))
    turn = UPRIGHT.get(picture.getexif().get(ExifTags.Base.Orientation, 1))
    if picture.mode.startswith("I"):
        picture = picture.point(lambda grey: grey / 257)  # Converting would clip 16 bits to white.
    picture = picture.convert("RGBA")
    picture.thumbnail((KEPT_SIDE, KEPT_SIDE))
    if turn is not None:
        picture = picture.transpose(Image.Transpose[turn])
    flat = Image.new("RGB", picture.size, "white")
    flat.paste(picture, mask=picture)
    output = BytesIO()
    flat.save(output, "PNG")
    return output.getvalue()
