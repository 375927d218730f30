"""Small made-up data sets, and models simple enough that their figures can be worked out by hand."""

import json

import numpy as np
from PIL import Image, ImageDraw

CORNERS = {"triangle": 3, "square": 4, "hexagon": 6, "circle": 24}


def shape(label, rng):
    """One closed stroke in Quick, Draw!'s layout."""
    angles = np.linspace(0, 2 * np.pi, CORNERS[label] + 1) + np.pi / 4 + rng.normal(0, 0.1)
    points = 128 + 100 * np.array([np.cos(angles), np.sin(angles)]) + rng.normal(0, 2, (2, len(angles)))
    return [points.round().astype(int).tolist()]


def shape_rows(each, seed=0):
    rng = np.random.default_rng(seed)
    return [{"word": label, "drawing": shape(label, rng)} for label in CORNERS for _ in range(each)]


def write_rows(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def picture(layout):
    image = Image.new("RGB", (256, 256), "white")
    for xs, ys in layout:
        ImageDraw.Draw(image).line(list(zip(xs, ys, strict=True)), "black", 3)
    return image


def count_corners(drawings, labels):
    """Right on every finished shape, with a confidence of 0.7."""
    seen = [len(drawing[0]) - 1 for drawing in drawings]
    return [[0.7 if CORNERS.get(label) == corners else 0.01 for label in labels] for corners in seen]


def always_first(drawings, labels):
    """Ranks the labels in the order given: 0.4, 0.3, 0.2 and 0.1 for four."""
    weights = np.arange(len(labels), 0, -1)
    return np.tile(weights / weights.sum(), (len(drawings), 1))


def no_idea(drawings, labels):
    return np.full((len(drawings), len(labels)), 1 / len(labels))


def same_text(a, b, locale):
    return None if "?" in a else 0.9 if a == b else 0.2
