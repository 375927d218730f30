"""What `emptyseat eval` does not measure of a guesser: a careless hand, new labels, pictures and scribbles.

python benchmarks/dekalko_guesser.py DATA [--model M]
"""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from emptyseat.data.dekalko import vocabulary
from emptyseat.models.dekalko.drawing import Drawing, Strokes
from emptyseat.models.dekalko.guesser.sources import default_model
from emptyseat.training.dekalko.simulation.careless_hand import careless_hand
from emptyseat.training.evaluation.clip_model import ClipModel, ClipOptions
from emptyseat.training.evaluation.drawing_sources import drawing_of, open_source
from emptyseat.training.evaluation.intervals import proportion

Labelled = list[tuple[Drawing, str]]
HANDS = 4


def read(data: Path | str, every: int = 1) -> Labelled:
    entries = list(open_source(str(data), None).entries(print))[::every]
    return [(drawing_of(entry.load()), entry.label) for entry in entries]


def named(model: ClipModel, items: Labelled) -> np.ndarray:
    """Whether each drawing is named, among the labels of them all."""
    labels = sorted({label for _, label in items})
    best = model.probabilities([drawing for drawing, _ in items], labels, cached=True).argmax(axis=1)
    return np.array([labels[number] == label for number, (_, label) in zip(best, items, strict=True)])


def show(title: str, right: np.ndarray) -> None:
    """`right` has a number from 0 to 1 for each independent drawing."""
    rate = proportion(right.sum(), len(right))
    print(f"{title:42}{len(right):5}{rate.value:7.1%} ({rate.low:.1%} to {rate.high:.1%})", flush=True)


def careless(model: ClipModel) -> None:
    rng, cards = np.random.default_rng(0), read("photos")
    drawn = [(careless_hand(strokes, rng), label) for strokes, label in cards for _ in range(HANDS)]
    show(f"photos, by {HANDS} careless hands", named(model, drawn).reshape(-1, HANDS).mean(axis=1))


def new_labels(model: ClipModel, data: Path) -> None:
    items = read(data / "objects" / "test.ndjson.gz")
    right, known = named(model, items), np.array([bool(vocabulary.find(label)) for _, label in items])
    show("objects/test, labels in the vocabulary", right[known])
    show("objects/test, labels outside it", right[~known])


def png(paper: Any, ink: str, pen: int) -> Callable[[Strokes], Drawing]:
    """Pillow's lines, not our rasteriser's, off centre on a larger page."""

    def render(strokes: Strokes) -> Drawing:
        page = Image.new("RGBA", (640, 560), paper)
        for stroke in strokes:
            ImageDraw.Draw(page).line((1.8 * stroke + 60).ravel().tolist(), ink, pen, joint="curve")
        return page

    return render


def forms(model: ClipModel, data: Path) -> None:
    doodles = read(data / "quickdraw" / "test.ndjson.gz", every=30)
    for name, form in {
        "strokes": lambda strokes: strokes,
        "PNG on white, 1 px pen": png("white", "black", 1),
        "PNG on white, 14 px pen": png("white", "black", 14),
        "PNG on a dark ground": png("#202830", "white", 4),
    }.items():
        show(f"doodles as {name}", named(model, [(form(strokes), label) for strokes, label in doodles]))


def scribbles(model: ClipModel) -> None:
    rng = np.random.default_rng(0)
    drawings = [[looping(rng)] for _ in range(200)]
    tops = model.probabilities(drawings, vocabulary.labels("en"), cached=True).max(axis=1)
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
    parser.add_argument("--model", default=default_model())
    arguments = parser.parse_args()
    clip = ClipModel(arguments.model, ClipOptions())
    careless(clip)
    new_labels(clip, arguments.data)
    forms(clip, arguments.data)
    scribbles(clip)
