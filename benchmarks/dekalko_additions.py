"""The no-additions rule: how often words, arrows, doodles and honest tracings are flagged.

python benchmarks/dekalko_additions.py DATA [--split validation]
"""

import argparse
from pathlib import Path

import numpy as np

from emptyseat.data.dekalko.deck import built_in_deck
from emptyseat.data.dekalko.drawing_sets import read_drawings
from emptyseat.data.images import open_image
from emptyseat.models.dekalko.drawing import Strokes, read_strokes
from emptyseat.models.dekalko.tracer.contours import find_contours
from emptyseat.models.dekalko.tracer.hand import extent
from emptyseat.training.dekalko.datasets.masked_photos import masked_photos
from emptyseat.training.dekalko.simulation.cheats import placed
from emptyseat.training.dekalko.tracer.scores import ADDITIONS, flag_rates


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=["validation", "test"], default="test")
    arguments = parser.parse_args()
    doodles = list(read_drawings(arguments.data / "quickdraw" / f"{arguments.split}.ndjson.gz", print))

    def doodle(size: tuple[int, int], rng: np.random.Generator) -> Strokes:
        """A person's own drawing: a kind of addition that the judge was never fitted on."""
        strokes = read_strokes(doodles[rng.integers(len(doodles))].drawing)
        scale = max(size) * rng.uniform(0.15, 0.35) / max(extent(strokes), 1)
        return placed([stroke * scale for stroke in strokes], size, rng)

    sets = {
        "Caltech-101": [
            photo.traced() for photo in masked_photos(arguments.data / "caltech101", arguments.split)
        ]
    }
    for name in ("photos", "illustrations") if arguments.split == "test" else ():
        images = [open_image(card.photo) for card in built_in_deck(name).cards]
        sets[f"deck of {name}"] = [(image, find_contours(image)) for image in images]
    for name, photos in sets.items():
        print(f"{name}, {len(photos)} pictures")
        for kind, rate in flag_rates(photos, {**ADDITIONS, "doodle": doodle}).items():
            print(f"  {kind:18}{rate.value:6.1%}  ({rate.low:.1%} to {rate.high:.1%})")


if __name__ == "__main__":
    main()
