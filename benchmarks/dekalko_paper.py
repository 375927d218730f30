"""Top-1 on simulated phone pictures of Quick, Draw! doodles, for each kind of paper, desk and light.

python benchmarks/dekalko_paper.py DATA [--split validation] [--count 500] [--model MODEL] [--kinds KIND ...]

Every kind shows the same doodles. "Empty" is the share of pictures with no drawing in which no ink is found.
"""

import argparse
from pathlib import Path

import numpy as np
from PIL import Image

from emptyseat.data.dekalko.drawing_sets import list_drawings
from emptyseat.models.dekalko.drawing import Strokes, read_strokes
from emptyseat.models.dekalko.guesser.guesser import load_guesser
from emptyseat.models.dekalko.ink.pen_path import pen_path
from emptyseat.training.dekalko.simulation.paper_photos import KINDS, clean_picture, mixture, paper_photo


def picture(strokes: Strokes, kind: str, seed: int) -> Image.Image:
    rng = np.random.default_rng(seed)
    if kind == "clean":
        return clean_picture(strokes, rng)
    return paper_photo(strokes, mixture(rng) if kind == "mixed" else [kind], rng)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=["validation", "test"], default="test")
    parser.add_argument("--count", type=int, default=500, help="doodles of each kind")
    parser.add_argument("--model")
    parser.add_argument("--kinds", nargs="+", choices=[*KINDS, "mixed"], default=[*KINDS, "mixed"])
    arguments = parser.parse_args()
    entries = list(list_drawings(arguments.data / "quickdraw" / f"{arguments.split}.ndjson.gz", print))
    labels = sorted({entry.label for entry in entries})
    chosen = [entries[n] for n in np.random.default_rng(0).permutation(len(entries))[: arguments.count]]
    guesser = load_guesser(arguments.model)

    def top_1(kind: str) -> float:
        right = 0
        for seed, entry in enumerate(chosen):
            drawing = picture(read_strokes(entry.load()), kind, seed)
            right += labels[guesser.probabilities([drawing], labels).argmax()] == entry.label
        return right / len(chosen)

    print(f"{guesser.name}: {len(chosen)} doodles, {len(labels)} labels")
    clean = top_1("clean")
    print(f"{'':14}{'Top-1':>7}{'Change':>8}{'Empty':>7}\n{'clean':14}{clean:7.1%}", flush=True)
    for kind in arguments.kinds:
        score = top_1(kind)
        blanks = (picture([], kind, seed) for seed in range(max(1, len(chosen) // 10)))
        empty = np.mean([not pen_path(blank, 32).any() for blank in blanks])
        print(f"{kind:14}{score:7.1%}{100 * (score - clean):+8.1f}{empty:7.0%}", flush=True)


if __name__ == "__main__":
    main()
