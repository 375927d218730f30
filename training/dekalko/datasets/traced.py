"""Turns pictures into contours, once, and keeps them in the cache."""

import hashlib
import io
import json
from base64 import b64decode, b64encode
from collections.abc import Iterator, Set
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps
from rich.progress import track

from emptyseat.data.files import cache_folder, write_file
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.drawing import Strokes, length
from emptyseat.models.dekalko.ink.pen_path import pen_path
from emptyseat.models.dekalko.pixels import on_white
from emptyseat.models.dekalko.tracer.contours import Contours, contours_of
from emptyseat.training.dekalko.datasets.pictures import SIDE, pictures_in
from emptyseat.training.dekalko.device import CONSOLE

_CACHE_VERSION = 2  # raise it when contours are found another way
_THUMBNAIL_SIDE = 160


@dataclass(frozen=True)
class Traced:
    """A `Picture`, as its contours and a thumbnail for a teacher to look at."""

    label: str | None
    kind: str
    contours: Contours
    held_out: bool  # one picture in twelve, to choose and calibrate on
    hints: tuple[str, ...] = ()
    name: str | None = None
    thumbnail: bytes = b""

    @property
    def title(self) -> str | None:
        return self.label or self.name

    def in_colour(self) -> Image.Image:
        return Image.open(io.BytesIO(self.thumbnail)).convert("RGB")


def traced_pictures(source: Path, things: Set[str] = frozenset()) -> list[Traced]:
    inputs = f"{_CACHE_VERSION} {source.resolve()} {source.stat().st_mtime} {sorted(things)}"
    file = cache_folder("traced") / f"{source.stem}-{hashlib.sha256(inputs.encode()).hexdigest()[:12]}.json"
    if not file.is_file():
        write_file(file, json.dumps(list(_rows(source, things))))
    return [
        Traced(
            label, kind, Contours.from_bytes(b64decode(lines)), n % 12 == 5, (*hints,), name, b64decode(look)
        )
        for n, (label, kind, hints, name, lines, look) in enumerate(json.loads(file.read_text()))
    ]


def _rows(source: Path, things: Set[str]) -> Iterator[tuple[object, ...]]:
    pictures = list(pictures_in(source, things))
    for picture in track(pictures, f"Tracing {source.name}", console=CONSOLE, transient=True):
        try:
            image = picture.load().convert("RGBA")
        except InputError as error:
            CONSOLE.print(f"Left out a picture of {source.name}: {error}")
            continue
        image.thumbnail((2 * SIDE, 2 * SIDE))
        contours = _contours(image, picture.kind)
        if length(contours.outline) > 0:
            stored = (b64encode(part).decode() for part in (contours.to_bytes(), _thumbnail(image)))
            yield picture.label, picture.kind, picture.hints, picture.name, *stored


def _thumbnail(image: Image.Image) -> bytes:
    subject = Image.fromarray(on_white(image.crop(image.getbbox())))
    file = io.BytesIO()
    ImageOps.pad(subject, (_THUMBNAIL_SIDE,) * 2, color="white").save(file, "WEBP", quality=40, method=2)
    return file.getvalue()


def _contours(image: Image.Image, kind: str) -> Contours:
    mask = (np.asarray(image.getchannel("A")) > 127).astype(np.uint8)
    if mask.mean() > 0.97 or not mask.any():
        return Contours(image.size, [], [])
    if kind == "photo" or on_white(image)[mask > 0].std(axis=0).max() > 12:
        return contours_of(image, mask * 255)
    # One colour only: the gaps in the ink are the picture's lines, not holes in the thing.
    silhouette = np.zeros_like(mask)
    closed = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    cv2.fillPoly(silhouette, cv2.findContours(closed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], (255,))
    thickest = cv2.distanceTransform(np.pad(mask, 1), cv2.DIST_L2, 3).max()
    if kind == "icon" and thickest < 0.075 * max(image.size):
        return Contours(image.size, strokes_of(image), [])
    return contours_of(Image.fromarray(on_white(image)), silhouette)


def strokes_of(drawing: Image.Image) -> Strokes:
    """Strokes that run along the lines of a picture, longest first, so that it can be bent like any other."""
    borders = cv2.findContours(pen_path(drawing, SIDE), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
    lines = [cv2.approxPolyDP(border, 0.8, closed=True)[:, 0].astype(np.float32) for border in borders]
    return sorted((np.vstack([line, line[:1]]) for line in lines), key=lambda line: -length([line]))
