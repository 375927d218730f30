"""From a picture's file to its pixels, with only one copy of them at full size."""

import contextlib
import functools
import io
import math
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

from PIL import AvifImagePlugin, ExifTags, Image, ImageOps, JpegImagePlugin

from emptyseat.data.confined import MAX_MEGABYTES
from emptyseat.data.jpeg_endings import with_its_end
from emptyseat.engine.errors import InputError, LimitError

MAX_PIXELS = 64_000_000  # above a phone's 50-megapixel mode
MAX_SIDE = 65_535
# Pillow knows many more, and some of those (EPS) start another program.
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "HEIF")
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
_PIXELS_A_BAND = 100_000
_PIXELS_THAT_ALWAYS_FIT = 12_000_000
_QUARTER_TURNS = (5, 6, 7, 8)

Size = tuple[int, int]
Box = tuple[int, int, int, int]

AvifImagePlugin.DEFAULT_MAX_THREADS = 1  # each thread's stack counts as memory


def decode(source: bytes | Path, name: str, fit: int | None) -> tuple[Image.Image, Size]:
    """The upright picture in RGB or RGBA, shrunk to `fit`, and its size before that."""
    try:
        file = source.open("rb") if isinstance(source, Path) else io.BytesIO(source)
    except OSError as error:
        raise InputError("cannot_read", f"Cannot read {source!s}: {error.strerror}.") from error
    with file:
        return _decode(file, name, fit)


def _decode(file: BinaryIO, name: str, fit: int | None) -> tuple[Image.Image, Size]:
    head = file.read(12)
    if head[4:8] == b"ftyp" and not _heic_is_installed() and head[8:] in _HEIC_BRANDS:
        raise InputError("heic_not_installed", f"{name} is a HEIC photo: install emptyseat[heic].")
    may_be_large = head[8:] == b"WEBP"  # its decoder takes its memory before it tells the size
    try:
        width, height = _open(file).size
        if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE:
            raise Image.DecompressionBombError
        may_be_large = width * height > _PIXELS_THAT_ALWAYS_FIT
        image, orientation = _reduced(file, fit)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        message = f"{name} has more than {MAX_PIXELS:,} pixels, or a side of more than {MAX_SIDE:,}."
        raise LimitError("too_many_pixels", message) from error
    except MemoryError:
        raise
    except Exception as error:  # on a damaged file, the decoders raise nearly anything
        # Some report a lack of memory as damage.
        other = (
            f"needs over {MAX_MEGABYTES} MB of memory to open. Make it smaller, or save it as a plain JPEG"
            if may_be_large
            else "is not a PNG, JPEG, WebP, HEIC, GIF, BMP or TIFF picture"
        )
        raise InputError("bad_image", f"{name} is damaged, or {other}.") from error
    if image.mode == "RGBA" and image.getchannel("A").getextrema() == (255, 255):
        image = image.convert("RGB")
    if fit:
        image.thumbnail((fit, fit), Image.Resampling.LANCZOS)
    image.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(image, in_place=True)
    image.getexif().clear()
    return image, (height, width) if orientation in _QUARTER_TURNS else (width, height)


def _open(file: BinaryIO) -> Image.Image:
    Image.init()
    return Image.open(file, formats=[kind for kind in _FORMATS if kind in Image.OPEN])


def _reduced(file: BinaryIO, fit: int | None) -> tuple[Image.Image, int]:
    """In plain colours and under twice `fit`, with the orientation that it has yet to be given."""
    if _open(file).format == "HEIF":
        return _reduced_heic(file, fit), 1
    image = _loaded_or_mended(file, fit)
    white = _white_level(image)
    return _joined(image.size, lambda box: _plain_colours(image.crop(box), white), fit), _orientation(image)


def _loaded_or_mended(file: BinaryIO, fit: int | None) -> Image.Image:
    with contextlib.suppress(OSError):
        return _loaded(file, fit)
    header = _open(file)
    if isinstance(header, JpegImagePlugin.JpegImageFile):
        file.seek(0)
        mended = with_its_end(
            file.read(), header.layers, lambda ended: _checksum(_loaded(io.BytesIO(ended), fit))
        )
        if mended:
            return _loaded(io.BytesIO(mended), fit)
    raise OSError("The pixels cannot be decoded.")


def _loaded(file: BinaryIO, fit: int | None) -> Image.Image:
    image = _open(file)
    if fit:  # a JPEG can be decoded at a smaller size
        share = fit / max(image.size)
        image.draft(None, (math.ceil(image.width * share), math.ceil(image.height * share)))
    image.load()
    return image


def _reduced_heic(file: BinaryIO, fit: int | None) -> Image.Image:
    """Straight from the decoder's buffer: Pillow's copy of a 48-megapixel photo would not fit beside it."""
    import pillow_heif

    file.seek(0)
    photo = pillow_heif.open_heif(file, remove_stride=False)
    pixels, stride = memoryview(photo.data), photo.stride

    def band(box: Box) -> Image.Image:
        _, top, width, bottom = box
        rows = bytes(pixels[top * stride : bottom * stride])
        return _plain_colours(
            Image.frombytes(photo.mode, (width, bottom - top), rows, "raw", photo.mode, stride)
        )

    return _joined(photo.size, band, fit)


def _bands(size: Size, multiple: int = 1) -> Iterator[Box]:
    width, height = size
    rows = multiple * math.ceil(_PIXELS_A_BAND / width / multiple)
    return ((0, top, width, min(top + rows, height)) for top in range(0, height, rows))


def _joined(size: Size, band: Callable[[Box], Image.Image], fit: int | None) -> Image.Image:
    factor = max(1, max(size) // fit) if fit else 1
    whole = None
    for box in _bands(size, factor):
        part = band(box).reduce(factor)
        whole = whole or Image.new(part.mode, (part.width, math.ceil(size[1] / factor)))
        whole.paste(part, (0, box[1] // factor))
    assert whole
    return whole


def _checksum(image: Image.Image) -> list[int]:
    return [zlib.crc32(image.crop(box).tobytes()) for box in _bands(image.size)]


@functools.cache
def _heic_is_installed() -> bool:
    try:
        import pillow_heif
    except ImportError:
        return False
    pillow_heif.register_heif_opener(decode_threads=1)
    return True


def _orientation(image: Image.Image) -> int:
    with contextlib.suppress(Exception):  # a browser shows a photo whose tags are damaged, and so do we
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    return 1


def _white_level(image: Image.Image) -> int:
    if image.mode not in ("I", "F"):
        return 65535
    import numpy as np

    brightest = max(np.nan_to_num(np.asarray(image.crop(box))).max() for box in _bands(image.size))
    return next((white for white in (1, 255) if brightest <= white), 65535)


def _plain_colours(image: Image.Image, white: int = 65535) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        image = _eight_bit_grey(image, white)
    return image.convert("RGBA" if image.has_transparency_data else "RGB")


def _eight_bit_grey(image: Image.Image, white: int) -> Image.Image:
    """Pillow's own conversion clips at 255, which turns a 16-bit scan white."""
    import numpy as np  # a helper process seldom needs it, and has little memory to spare

    levels = np.nan_to_num(np.asarray(image, dtype=np.float32))
    grey = Image.fromarray((levels * (255 / white)).round().clip(0, 255).astype(np.uint8))
    if "transparency" in image.info:
        grey.putalpha(Image.fromarray((levels != image.info["transparency"]).astype(np.uint8) * 255))
    return grey
