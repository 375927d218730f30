"""Turns pictures into labelled contours, once, and keeps them in the cache."""

import base64
import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image
from rich.progress import track

from emptyseat.data.dekalko.vocabulary import labels
from emptyseat.data.files import cache_folder, write_file
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.contours import Contours, contours_of
from emptyseat.models.dekalko.drawing import Strokes, length
from emptyseat.models.dekalko.ink import pen_path
from emptyseat.models.dekalko.pixels import on_white
from emptyseat.training.dekalko.pictures import SIDE, Picture, pictures_in
from emptyseat.training.dekalko.processor import CONSOLE
from emptyseat.training.dekalko.teachers import looks_of_names, picture_probabilities

_CACHE_VERSION = 1  # raise it when contours are found another way
_SURE = 0.7  # the teacher's probability that names a picture whose own name does not
_PLAUSIBLE = 0.15  # and the one that confirms a word of its name


@dataclass(frozen=True)
class Traced:
    label: str
    kind: str
    contours: Contours
    held_out: bool  # one picture in twelve, to choose and calibrate on


def traced_pictures(source: Path) -> list[Traced]:
    key = hashlib.sha256(f"{_CACHE_VERSION} {source.resolve()} {source.stat().st_mtime}".encode())
    file = cache_folder("traced") / f"{source.stem}-{key.hexdigest()[:12]}.json"
    if not file.is_file():
        write_file(file, json.dumps(list(_rows(source))))
    return [
        Traced(label, kind, Contours.from_bytes(base64.b64decode(contours)), held_out=number % 12 == 5)
        for number, (label, kind, contours) in enumerate(json.loads(file.read_text()))
    ]


def _rows(source: Path) -> Iterator[tuple[str, str, str]]:
    for picture in track(
        list(pictures_in(source)), f"Tracing {source.name}", console=CONSOLE, transient=True
    ):
        try:
            image = picture.load().convert("RGBA")
        except InputError as error:
            CONSOLE.print(f"Left out a picture of {source.name}: {error}")
            continue
        image.thumbnail((2 * SIDE, 2 * SIDE))
        contours = _contours(image, picture.kind)
        if length(contours.outline) > 0 and (label := picture.label or _teachers_label(picture, image)):
            yield label, picture.kind, base64.b64encode(contours.to_bytes()).decode()


def _teachers_label(picture: Picture, image: Image.Image) -> str | None:
    names = labels("en")
    probabilities = dict(
        zip(names, picture_probabilities(image, looks_of_names(names)).tolist(), strict=True)
    )
    for candidates, least in ((picture.hints, _PLAUSIBLE), (names, _SURE)):
        best = max(candidates, key=probabilities.__getitem__, default=None)
        if best and probabilities[best] >= least:
            return best
    return None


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
