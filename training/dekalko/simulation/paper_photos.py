"""Simulates a phone's picture of a drawing on a sheet, to measure the guesser on."""

import io
from collections.abc import Collection
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from emptyseat.models.dekalko.drawing import Strokes

Colours: TypeAlias = NDArray[np.float32]  # red, green and blue from 0 to 1

RULINGS = ("ruled", "squared", "seyes", "dotted")
DESKS = ("dark desk", "light desk", "wood", "cut off")
LIGHTS = ("shadow", "uneven light")
MARKS = ("holes", "frame", "specks")
KINDS = ("plain", *RULINGS, *DESKS, *LIGHTS, *MARKS)

_WIDTH, _HEIGHT = 1000, 750
_FINE = 16  # OpenCV draws at sixteenths of a pixel with shift=4
# The colour, and the least and greatest width, of a pencil, two ballpoints and two felt pens.
_PENS = (
    ((0.52, 0.52, 0.54), 1, 2),
    ((0.15, 0.2, 0.55), 1, 2),
    ((0.2, 0.2, 0.22), 1, 2),
    ((0.1, 0.1, 0.1), 4, 8),
    ((0.8, 0.15, 0.15), 4, 8),
)


def mixture(rng: np.random.Generator) -> list[str]:
    """A ruling, a desk, a light and a mark, each three times out of four."""
    return [str(rng.choice(kinds)) for kinds in (RULINGS, DESKS, LIGHTS, MARKS) if rng.random() < 0.75]


def clean_picture(strokes: Strokes, rng: np.random.Generator) -> Image.Image:
    sheet = np.ones((_HEIGHT, _WIDTH, 3), np.float32)
    _mark(sheet, _placed(strokes, rng), (0, 0, 0), 3)
    return Image.fromarray((sheet * 255).round().astype(np.uint8))


def paper_photo(strokes: Strokes, kinds: Collection[str], rng: np.random.Generator) -> Image.Image:
    lines = _placed(strokes, rng)
    sheet = np.full((_HEIGHT, _WIDTH, 3), rng.uniform(0.8, 0.95) * rng.uniform(0.95, 1, 3), np.float32)
    _print(sheet, kinds, rng)
    colour, thinnest, widest = _PENS[rng.integers(len(_PENS))]
    pressure = 1 - 0.3 * _clouds(rng, 30, 40)
    _mark(sheet, lines, colour, int(rng.integers(thinnest, widest + 1)), pressure)
    scene = _lit(_on_desk(sheet, kinds, rng), kinds, rng)
    scene = np.asarray(cv2.GaussianBlur(scene, (0, 0), rng.uniform(0.4, 1.2)), np.float32)
    scene += rng.standard_normal((_HEIGHT, _WIDTH, 1), np.float32) * rng.uniform(0.004, 0.02)
    saved = io.BytesIO()
    photo = Image.fromarray((scene * 255).clip(0, 255).astype(np.uint8))
    photo.save(saved, "JPEG", quality=int(rng.integers(60, 92)))
    return Image.open(saved).convert("RGB")


def _placed(strokes: Strokes, rng: np.random.Generator) -> Strokes:
    if not strokes:
        return []
    points = np.concatenate(strokes)
    size = np.ptp(points, axis=0)
    scale = rng.uniform(0.35, 0.78) * _HEIGHT / max(size.max(), 1)
    corner = rng.uniform((140, 80), np.array([_WIDTH - 100, _HEIGHT - 80]) - size * scale)
    return [((stroke - points.min(axis=0)) * scale + corner).astype(np.float32) for stroke in strokes]


def _clouds(rng: np.random.Generator, rows: int, columns: int) -> Colours:
    return np.asarray(cv2.resize(rng.random((rows, columns), np.float32), (_WIDTH, _HEIGHT)), np.float32)


def _mark(
    sheet: Colours, lines: Strokes, colour: tuple[float, ...], width: int, pressure: Colours | None = None
) -> None:
    cover = np.zeros(sheet.shape[:2], np.uint8)
    paths = [(np.vstack([line, line[-1]]) * _FINE).astype(np.int32) for line in lines]
    cv2.polylines(cover, paths, False, (255,), width, cv2.LINE_AA, shift=4)
    marked = np.nonzero(cover)
    share = cover[marked] / 255 * (1 if pressure is None else pressure[marked])
    sheet[marked] *= 1 - share[:, None] * (1 - np.array(colour))


def _print(sheet: Colours, kinds: Collection[str], rng: np.random.Generator) -> None:
    def rows(gap: float) -> Strokes:
        return [np.array([[0, y], [_WIDTH, y]], np.float32) for y in np.arange(gap, _HEIGHT, gap)]

    def columns(gap: float, first: float) -> Strokes:
        return [np.array([[x, 0], [x, _HEIGHT]], np.float32) for x in np.arange(first, _WIDTH, gap)]

    gap = rng.uniform(26, 46)
    blue = ((0.6, 0.72, 0.92), (0.7, 0.7, 0.72), (0.65, 0.58, 0.9))[rng.integers(3)]
    width = int(rng.integers(1, 3))
    if "ruled" in kinds:
        _mark(sheet, rows(gap), blue, width)
    if "squared" in kinds:
        _mark(sheet, rows(gap * 0.6) + columns(gap * 0.6, 9), blue, 1)
    if "seyes" in kinds:
        _mark(sheet, rows(gap / 4), (0.8, 0.87, 0.96), 1)
        _mark(sheet, rows(gap) + columns(gap, 110), (0.68, 0.6, 0.9), width)
    if "ruled" in kinds or "seyes" in kinds:
        _mark(sheet, columns(_WIDTH, 110), (0.92, 0.4, 0.45), 2)
    if "dotted" in kinds:
        dots = np.mgrid[9 : _WIDTH : gap * 0.7, 9 : _HEIGHT : gap * 0.7].reshape(2, -1).T
        _mark(sheet, list(dots[:, None].astype(np.float32)), (0.55, 0.55, 0.58), width + 1)
    if "holes" in kinds:
        heights = np.linspace(0, _HEIGHT, rng.integers(4, 7))[1:-1]
        holes = [np.array([[60, y]], np.float32) for y in heights]
        _mark(sheet, holes, (0.3, 0.25, 0.2), int(rng.integers(16, 30)))
    if "frame" in kinds:
        inset = rng.choice([0, 15, 40])
        right, bottom = _WIDTH - 1 - inset, _HEIGHT - 1 - inset
        frame = [[inset, inset], [right, inset], [right, bottom], [inset, bottom], [inset, inset]]
        _mark(sheet, [np.array(frame, np.float32)], (0.1, 0.1, 0.1), int(rng.integers(2, 10)))
    if "specks" in kinds:
        places = rng.uniform(0.02, 0.08, (rng.integers(1, 5), 1, 2))
        places = np.where(rng.random(places.shape) < 0.5, places, 1 - places) * (_WIDTH, _HEIGHT)
        _mark(sheet, list(places.astype(np.float32)), (0.1, 0.1, 0.1), int(rng.integers(3, 10)))


def _on_desk(sheet: Colours, kinds: Collection[str], rng: np.random.Generator) -> Colours:
    corners = np.array([[0, 0], [_WIDTH, 0], [_WIDTH, _HEIGHT], [0, _HEIGHT]], np.float32)
    middle = corners.mean(axis=0)
    if not set(kinds) & set(DESKS):
        if not set(kinds) & set(RULINGS):
            return sheet
        zoom, turn, skew = 1.1, 3, 10
    else:
        zoom, turn, skew = (0.95, 8, 30) if "cut off" in kinds else (rng.uniform(0.62, 0.8), 10, 35)
    turned = cv2.getRotationMatrix2D(tuple(middle.tolist()), rng.uniform(-turn, turn), zoom)
    seen = cv2.transform(corners[None], turned)[0] + rng.uniform(-skew, skew, (4, 2))
    seen += rng.uniform(-60, 60, 2) * ("cut off" in kinds)
    warp = cv2.getPerspectiveTransform(corners, seen.astype(np.float32))
    cover = cv2.warpPerspective(np.ones(sheet.shape[:2], np.float32), warp, (_WIDTH, _HEIGHT))
    desk = bare_desk(str(rng.choice([kind for kind in DESKS[:3] if kind in kinds] or DESKS[:3])), rng)
    edge_shadow = cv2.GaussianBlur(np.roll(cover, (3, 3), axis=(0, 1)), (0, 0), 2) * rng.uniform(0, 0.35)
    desk *= ((1 - edge_shadow) * (1 - cover))[..., None]
    return np.asarray(desk + cv2.warpPerspective(sheet, warp, (_WIDTH, _HEIGHT)), np.float32)


def bare_desk(kind: str, rng: np.random.Generator) -> Colours:
    if kind == "wood":
        colour = np.array([0.85, 0.66, 0.45]) * rng.uniform(0.45, 1)
        rings = np.sin(np.arange(_HEIGHT)[:, None] / rng.uniform(2, 6) + 14 * _clouds(rng, 8, 4))
        grain = 1 - 0.2 * rings**4 - 0.2 * _clouds(rng, 300, 12)
    else:
        colour = rng.uniform(0.95, 1, 3) * rng.uniform(*((0.1, 0.45) if kind == "dark desk" else (0.7, 0.97)))
        grain = 1 - (0.25 if kind == "dark desk" else 0.04) * _clouds(rng, 150, 200)
    return np.asarray(grain[..., None] * colour.astype(np.float32), np.float32)


def _lit(scene: Colours, kinds: Collection[str], rng: np.random.Generator) -> Colours:
    if "uneven light" in kinds:
        scene = scene * (1 - 0.65 * _clouds(rng, 2, 3))[..., None]
    if "shadow" in kinds:
        angle = rng.uniform(0, 2 * np.pi) + np.array([0, 0.3, 0.6, 1]) * rng.uniform(0.6, 2.5)
        reach = np.array([900, rng.uniform(0, 250), rng.uniform(0, 250), 900])
        outline = np.c_[np.cos(angle), np.sin(angle)] * reach[:, None]
        outline = np.vstack([outline, 3 * (outline[0] + outline[-1])]) + np.array([_WIDTH, _HEIGHT]) / 2
        shadow = cv2.fillPoly(np.zeros(scene.shape[:2], np.float32), [outline.astype(np.int32)], (1,))
        softness = int(rng.choice([3, 9, 41]))
        depth = rng.uniform(0.3, 0.6) * np.array([1, 0.98, 0.94], np.float32)
        scene = scene * (1 - cv2.blur(shadow, (softness, softness))[..., None] * depth)
    return np.asarray(scene, np.float32)
