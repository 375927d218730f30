"""From strokes to ranked labels, beside open_clip's ViT-B-32 in eager PyTorch.

python benchmarks/dekalko_speed.py DATA
"""

import argparse
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import numpy as np
import open_clip
import torch

from emptyseat.data.dekalko import vocabulary
from emptyseat.data.dekalko.drawing_sets import read_drawings
from emptyseat.models.dekalko.drawing import Layout, read_strokes
from emptyseat.models.dekalko.guesser.guesser import load_guesser
from emptyseat.models.dekalko.raster import picture_of

Ranker = Callable[[list[Layout]], object]
THREADS = 2
BATCH = 64
ROUNDS = 3


def ours(labels: list[str]) -> Ranker:
    guesser = load_guesser(threads=THREADS)
    return lambda layouts: guesser.rank([read_strokes(layout) for layout in layouts], labels)


def usual(labels: list[str]) -> Ranker:
    """Random weights take as long as trained ones. The labels are embedded beforehand, as ours are."""
    torch.set_num_threads(THREADS)
    model, _, preprocess = open_clip.create_model_and_transforms("ViT-B-32")
    texts = torch.randn(len(labels), 512)

    @torch.inference_mode()
    def rank(layouts: list[Layout]) -> object:
        pictures = torch.stack([preprocess(picture_of(read_strokes(layout), 224)) for layout in layouts])
        return (model.eval().encode_image(pictures, normalize=True) @ texts.T).softmax(dim=1).topk(5)

    return rank


def timed(rank: Ranker, layouts: list[Layout]) -> float:
    started = time.perf_counter()
    rank(layouts)
    return time.perf_counter() - started


def compare(layouts: list[Layout]) -> None:
    rankers = {"Empty Seat": ours(vocabulary.labels("en")), "ViT-B-32": usual(vocabulary.labels("en"))}
    alone: dict[str, list[float]] = {name: [] for name in rankers}
    batched: dict[str, list[float]] = {name: [] for name in rankers}
    for _ in range(ROUNDS):  # in turns, so that a busy moment harms both
        for name, rank in rankers.items():
            rank(layouts[:2])
            alone[name] += [timed(rank, [layout]) for layout in layouts[:30]]
            batched[name].append(timed(rank, layouts))
    medians, rates = ({name: np.median(times[name]) for name in rankers} for times in (alone, batched))
    for name in rankers:
        print(f"{name:12}{1000 * medians[name]:7.1f} ms alone {BATCH / rates[name]:7.1f} a second in batches")
    print(
        "{:.1f} and {:.1f} times faster".format(*(t["ViT-B-32"] / t["Empty Seat"] for t in (medians, rates)))
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    samples = read_drawings(parser.parse_args().data / "quickdraw" / "test.ndjson.gz", print)
    layouts = [sample.drawing for sample in islice(samples, 0, 150 * BATCH, 150)]
    compare(layouts)


if __name__ == "__main__":
    main()
