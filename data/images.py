"""The one place where pictures are opened, whatever saved them."""

import base64
import binascii
import re
from pathlib import Path
from urllib.parse import unquote

from PIL import Image

from emptyseat.data.confined import run_confined
from emptyseat.data.image_decoding import decode
from emptyseat.engine.errors import InputError
from emptyseat.engine.yielding import giving_way

IMAGE_SUFFIXES = frozenset(
    {".avif", ".bmp", ".gif", ".heic", ".heif", ".jfif", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}
)
# Whole, a text full of spaces or escapes would take twenty times its size. No piece ends inside an escape.
_PIECE_OF_TEXT = re.compile(r".{1,200000}[^%]{0,2}", re.DOTALL)


def open_image(source: bytes | Path, *, fit: int | None = None) -> Image.Image:
    """The picture as a browser shows it: upright, RGB or RGBA, and with no metadata.

    `fit` shrinks it to that many pixels on its longer side, and bounds the memory and time that opening it
    takes. Give it for any picture that comes from a user.
    """
    return open_with_full_size(source, fit)[0]


def open_with_full_size(source: bytes | Path, fit: int | None) -> tuple[Image.Image, tuple[int, int]]:
    """As `open_image`, with the upright picture's size before it was shrunk."""
    name = source.name if isinstance(source, Path) else "The image"
    if fit is None:
        return decode(source, name, None)
    return run_confined(name, decode, source.absolute() if isinstance(source, Path) else source, name, fit)


def from_base64(text: str, what: str = "image") -> bytes:
    """The bytes of base64 text or of a data URL. Line breaks, URL-safe letters and lost padding are fine."""
    text = text.strip()
    if text[:8].lower().startswith(("http://", "https://", "file:", "blob:")):
        raise InputError("bad_base64", f"Send the {what} itself as base64: addresses are never fetched.")
    is_url = text[:5].lower() == "data:"
    start = (text.find(",") + 1 or len(text)) if is_url else 0
    parts, letters = [], ""
    try:
        for piece in giving_way(_PIECE_OF_TEXT.finditer(text, start)):
            letters += "".join((unquote(piece[0]) if is_url else piece[0]).split())
            whole = len(letters.rstrip("=")) // 4 * 4
            parts.append(base64.b64decode(letters[:whole], altchars=b"-_", validate=True))
            letters = letters[whole : whole + 4]
        letters = letters.rstrip("=")
        parts.append(base64.b64decode(letters + "=" * (-len(letters) % 4), altchars=b"-_", validate=True))
        return b"".join(parts)
    except (binascii.Error, ValueError) as error:
        raise InputError("bad_base64", f"The {what} is neither base64 nor a base64 data URL.") from error


def on_white(image: Image.Image) -> Image.Image:
    """The picture in RGB, as it looks on paper."""
    paper = Image.new("RGBA", image.size, "white")
    return Image.alpha_composite(paper, image.convert("RGBA")).convert("RGB")
