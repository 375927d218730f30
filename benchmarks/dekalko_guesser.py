"""The same doodles in many forms, the int8 path beside open_clip, and the confidence in scribbles.

python benchmarks/dekalko_guesser.py DATA
"""

import argparse
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from emptyseat.data.dekalko import vocabulary
from emptyseat.data.dekalko.drawing_sets import read_drawings
from emptyseat.models.dekalko.drawing import Drawing, Strokes
from emptyseat.models.dekalko.guesser.guesser import load_guesser
from emptyseat.training.evaluation.drawing_sources import drawing_of

Labelled = list[tuple[Drawing, str]]


def read(path: Path, every: int) -> Labelled:
    samples = islice(read_drawings(path, print), 0, None, every)
    return [(drawing_of(sample.drawing), sample.label) for sample in samples]


def accuracy(model: Any, items: Labelled, form: Callable[[Any], Drawing] = lambda drawing: drawing) -> float:
    labels = sorted({label for _, label in items})
    parts = [items[start : start + 100] for start in range(0, len(items), 100)]
    best = np.concatenate(
        [model.probabilities([form(d) for d, _ in part], labels).argmax(axis=1) for part in parts]
    )
    return float(np.mean([labels[number] == label for number, (_, label) in zip(best, items, strict=True)]))


def png(paper: Any, ink: str, pen: int) -> Callable[[Strokes], Drawing]:
    """Pillow's lines, not our rasteriser's, off centre on a larger page."""

    def render(strokes: Strokes) -> Drawing:
        page = Image.new("RGBA", (640, 560), paper)
        for stroke in strokes:
            ImageDraw.Draw(page).line((1.8 * stroke + 60).ravel().tolist(), ink, pen, joint="curve")
        return page

    return render


def forms(data: Path) -> None:
    guesser, doodles = load_guesser(), read(data / "quickdraw" / "test.ndjson.gz", every=6)
    print(f"{len(doodles):,} doodles")
    for name, form in {
        "strokes": lambda strokes: strokes,
        "moved and scaled": lambda strokes: [stroke * 0.013 - 7 for stroke in strokes],
        "PNG, white, 1 px pen": png("white", "black", 1),
        "PNG, white, 14 px pen": png("white", "black", 14),
        "PNG, transparent, 4 px pen": png((0, 0, 0, 0), "black", 4),
        "PNG, dark, 4 px pen": png("#202830", "white", 4),
    }.items():
        print(f"  {name:30}{accuracy(guesser, doodles, form):6.1%}")
    print(f"  {'strokes, open_clip in float32':30}{accuracy(load_guesser(reference=True), doodles):6.1%}")
    rng = np.random.default_rng(0)
    scribbles = [[looping(rng)] for _ in range(300)]
    tops = guesser.probabilities(scribbles, vocabulary.labels("en")).max(axis=1)
    print(f"Scribbles: median top probability {np.median(tops):.1%}; {np.mean(tops > 0.5):.1%} pass 50 %.")


def looping(rng: np.random.Generator) -> np.ndarray:
    """A sum of waves: not the random walks that training calls scribbles."""
    times = np.linspace(0, rng.uniform(10, 40), 400)[:, None, None]
    return (
        np.sin(times * rng.uniform(0.2, 3, (4, 2)) + rng.uniform(0, 7, (4, 2))).sum(axis=1).astype(np.float32)
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    forms(parser.parse_args().data)
