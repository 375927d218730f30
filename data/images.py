"""The one place where pictures are opened, whatever saved them."""

import base64
import binascii
import contextlib
import functools
import io
import math
from pathlib import Path
from urllib.parse import unquote

import numpy as np
from PIL import Image, ImageOps

from emptyseat.engine.errors import InputError, LimitError

MAX_PIXELS = 64_000_000  # above a phone's 50-megapixel mode
IMAGE_SUFFIXES = frozenset(
    {".avif", ".bmp", ".gif", ".heic", ".heif", ".jfif", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}
)
# Pillow knows many more, and some of those (EPS) start another program.
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "HEIF")
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")


def open_image(source: bytes | Path, *, fit: int | None = None) -> Image.Image:
    """The picture as a browser shows it: upright, RGB or RGBA, and with no metadata.

    `fit` shrinks it to that many pixels on its longer side, which spares decoding all of a large JPEG.
    """
    return open_with_full_size(source, fit)[0]


def open_with_full_size(source: bytes | Path, fit: int | None) -> tuple[Image.Image, tuple[int, int]]:
    """As `open_image`, with the upright picture's size before it was shrunk."""
    name = source.name if isinstance(source, Path) else "The image"
    try:
        stream = source.open("rb") if isinstance(source, Path) else io.BytesIO(source)
    except OSError as error:
        raise InputError("cannot_read", f"Cannot read {source!s}: {error.strerror}.") from error
    with stream:
        head = stream.read(12)
        stream.seek(0)
        if head[4:8] == b"ftyp" and not _heic_is_installed() and head[8:] in _HEIC_BRANDS:
            raise InputError("heic_not_installed", f"{name} is a HEIC photo: install emptyseat[heic].")
        try:
            Image.init()
            image: Image.Image = Image.open(stream, formats=[f for f in _FORMATS if f in Image.OPEN])
            width, height = image.size
            if width * height > MAX_PIXELS:
                raise Image.DecompressionBombError
            if fit:
                share = fit / max(width, height)
                image.draft(None, (math.ceil(width * share), math.ceil(height * share)))
            image.load()
            stored = image.size
            _turn_upright(image)
            full_size = (width, height) if image.size == stored else (height, width)
            image = _plain_colours(image)
        except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
            raise LimitError("too_many_pixels", f"{name} has more than {MAX_PIXELS:,} pixels.") from error
        except Exception as error:  # on a damaged file, the decoders raise nearly anything
            raise InputError(
                "bad_image",
                f"{name} is damaged, or is not a PNG, JPEG, WebP, HEIC, GIF, BMP or TIFF picture.",
            ) from error
    if fit:
        image.thumbnail((fit, fit), Image.Resampling.LANCZOS)
    plain = image.copy()  # a file's own class keeps its tags
    plain.info = {}
    return plain, full_size


def from_base64(text: str, what: str = "image") -> bytes:
    """The bytes of base64 text or of a data URL. Line breaks, URL-safe letters and lost padding are fine."""
    text = text.strip()
    if text[:8].lower().startswith(("http://", "https://", "file:", "blob:")):
        raise InputError("bad_base64", f"Send the {what} itself as base64: addresses are never fetched.")
    if text[:5].lower() == "data:":
        text = unquote(text.partition(",")[2])
    letters = "".join(text.split()).rstrip("=")
    try:
        return base64.b64decode(letters + "=" * (-len(letters) % 4), altchars=b"-_", validate=True)
    except (binascii.Error, ValueError) as error:
        raise InputError("bad_base64", f"The {what} is neither base64 nor a base64 data URL.") from error


def on_white(image: Image.Image) -> Image.Image:
    """The picture in RGB, as it looks on paper."""
    paper = Image.new("RGBA", image.size, "white")
    return Image.alpha_composite(paper, image.convert("RGBA")).convert("RGB")


@functools.cache
def _heic_is_installed() -> bool:
    try:
        import pillow_heif
    except ImportError:
        return False
    pillow_heif.register_heif_opener()
    return True


def _turn_upright(image: Image.Image) -> None:
    with contextlib.suppress(Exception):  # a browser shows a photo whose tags are damaged, and so do we
        ImageOps.exif_transpose(image, in_place=True)


def _plain_colours(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        image = _eight_bit_grey(image)
    if image.has_transparency_data:
        image = image if image.mode == "RGBA" else image.convert("RGBA")
        if image.getchannel("A").getextrema() != (255, 255):
            return image
    return image if image.mode == "RGB" else image.convert("RGB")


def _eight_bit_grey(image: Image.Image) -> Image.Image:
    """Pillow's own conversion clips at 255, which turns a 16-bit scan white."""
    levels = np.nan_to_num(np.asarray(image, dtype=np.float32))
    white = (
        65535 if image.mode.startswith("I;16") else next((w for w in (1, 255) if levels.max() <= w), 65535)
    )
    grey = Image.fromarray((levels * (255 / white)).round().clip(0, 255).astype(np.uint8))
    if "transparency" in image.info:
        grey.putalpha(Image.fromarray((levels != image.info["transparency"]).astype(np.uint8) * 255))
    return grey
