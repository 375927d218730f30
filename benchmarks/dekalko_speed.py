"""From strokes to ranked labels: `large` beside its base in open_clip at 224 px, and `shipped`.

python benchmarks/dekalko_speed.py DATA
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import open_clip
import torch

from emptyseat.data.dekalko.drawing_sets import read_drawings
from emptyseat.models.dekalko.drawing import Layout, read_strokes
from emptyseat.models.dekalko.guesser.guesser import load_guesser
from emptyseat.models.dekalko.guesser.hub import checkpoint_of
from emptyseat.models.dekalko.guesser.sources import LARGE, SHIPPED, find_source
from emptyseat.models.dekalko.raster import picture_of

Namer = Callable[[Layout], str]
THREADS = 2


def ours(model: str, labels: list[str]) -> Namer:
    guesser = load_guesser(model, threads=THREADS)
    return lambda layout: guesser.rank([read_strokes(layout)], labels)[0].guesses[0].label


@torch.inference_mode()
def in_open_clip(labels: list[str]) -> Namer:
    """The labels are embedded beforehand, as ours are."""
    torch.set_num_threads(THREADS)
    name = checkpoint_of(find_source(LARGE))
    model, preprocess = open_clip.create_model_from_pretrained(name)
    tokens = open_clip.get_tokenizer(name)([f"a drawing of a {label}." for label in labels])
    texts = model.eval().encode_text(tokens, normalize=True)

    @torch.inference_mode()
    def name_of(layout: Layout) -> str:
        picture = preprocess(picture_of(read_strokes(layout), 224))
        return labels[int((model.encode_image(picture[None]) @ texts.T).argmax())]

    return name_of


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--every", type=int, default=2, help="take one tracing in so many")
    arguments = parser.parse_args()
    samples = list(read_drawings(arguments.data / "objects" / "test.ndjson.gz", print))
    labels = sorted({sample.label for sample in samples})
    namers = {"open_clip": in_open_clip(labels), **{name: ours(name, labels) for name in (LARGE, SHIPPED)}}
    seconds, right = ({name: [] for name in namers} for _ in range(2))
    chosen = samples[:: arguments.every]
    for start in range(0, len(chosen), 20):  # in turns, so that a busy moment harms them all
        for name, name_of in namers.items():
            for sample in chosen[start : start + 20]:
                began = time.perf_counter()
                right[name].append(name_of(sample.drawing) == sample.label)
                seconds[name].append(time.perf_counter() - began)
    print(f"{len(chosen)} tracings, {len(labels)} labels, {THREADS} threads")
    for name in namers:
        median = np.median(seconds[name])
        speed = np.median(seconds["open_clip"]) / median
        print(
            f"{name:10}{1000 * median:7.1f} ms {speed:5.1f} times as fast, top-1 {np.mean(right[name]):.1%}"
        )


if __name__ == "__main__":
    main()
