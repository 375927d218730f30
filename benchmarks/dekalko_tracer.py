"""The tracer on photos with a background: are its tracings named as often as people's sketches?

python benchmarks/dekalko_tracer.py DATA [--split validation] [--photos N] [--model shipped] [--sheet F.png]
"""

import argparse
import random
import time
from collections.abc import Mapping, Sequence
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from emptyseat.data.images import open_image
from emptyseat.models.dekalko.drawing import Drawing
from emptyseat.models.dekalko.guesser.guesser import Guesser, load_guesser
from emptyseat.models.dekalko.raster import picture_of
from emptyseat.models.dekalko.tracer.by_name import UNLIKELY, NamedPhotoTracer
from emptyseat.models.dekalko.tracer.contours import Contours, find_contours
from emptyseat.models.dekalko.tracer.hand import shaky
from emptyseat.models.dekalko.tracer.segmenter import Segmenter, segmenter_for
from emptyseat.models.dekalko.tracer.tracing import Tracer
from emptyseat.training.evaluation.intervals import proportion

JUDGE = "google/siglip-base-patch16-224"  # the tracer never consults it
SKETCHES_A_PHOTO = 2


class Judge:
    def __init__(self, labels: Sequence[str]) -> None:
        from transformers import AutoModel, AutoTokenizer

        self._labels = labels
        self._model: Any = AutoModel.from_pretrained(JUDGE).requires_grad_(False)
        prompts = [f"a drawing of a {label}" for label in labels]
        tokens = AutoTokenizer.from_pretrained(JUDGE)(
            prompts, padding="max_length", max_length=64, return_tensors="pt"
        )
        texts = self._model.text_model(**tokens).pooler_output
        self._texts = texts / texts.norm(dim=1, keepdim=True)

    def name(self, drawing: Drawing) -> str:
        import torch

        pixels = torch.tensor(np.asarray(picture_of(drawing, 224))).permute(2, 0, 1)[None] / 127.5 - 1
        return self._labels[int((self._texts @ self._model.vision_model(pixels).pooler_output[0]).argmax())]


def sample(folder: Path, split: str, count: int) -> dict[Path, list[Path]]:
    """Photos with their sketches. No label comes twice before every label has come once."""
    by_label: dict[str, dict[Path, list[Path]]] = {}
    sketches = sorted((folder / split).glob("*/*.png"))
    random.Random(0).shuffle(sketches)
    for file in sketches:
        photo = folder / "photos" / file.parent.name / f"{file.stem.rpartition('-')[0]}.jpg"
        by_label.setdefault(file.parent.name, {}).setdefault(photo, []).append(file)
    in_turn = chain.from_iterable(zip_longest(*(photos.items() for photos in by_label.values())))
    return {photo: files[:SKETCHES_A_PHOTO] for photo, files in list(filter(None, in_turn))[:count]}


def traced(photo: Path, guesser: Guesser, segmenter: Segmenter | None) -> tuple[Contours, float]:
    """With the seconds of CPU that it took."""
    start = time.process_time()
    contours = NamedPhotoTracer(guesser, segmenter, open_image(photo), {"en": photo.parent.name}).trace()
    return contours, time.process_time() - start


def contact_sheet(rows: Sequence[Mapping[Path, Drawing]], side: int = 112, across: int = 4) -> Image.Image:
    photos, width = list(rows[0]), (1 + len(rows)) * side
    sheet = Image.new("RGB", (across * width, -(-len(photos) // across) * side), "white")
    for place, photo in enumerate(photos):
        left, top = place % across * width, place // across * side
        sheet.paste(open_image(photo, fit=side), (left, top))
        for number, drawings in enumerate(rows, 1):
            sheet.paste(picture_of(drawings[photo], side), (left + number * side, top))
    return sheet


def show(name: str, right: Sequence[bool], people: float) -> None:
    if right:
        rate = proportion(sum(right), len(right))
        interval = f"({rate.low:.1%} to {rate.high:.1%})"
        print(f"{name:20}{len(right):4}{rate.value:8.1%} {interval}, {rate.value / people:.0%} of people's")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=["validation", "test"], default="test")
    parser.add_argument("--photos", type=int, default=100)
    parser.add_argument("--model")
    parser.add_argument("--sheet", type=Path, help="write each photo beside its plain and named tracings")
    arguments = parser.parse_args()
    folder, guesser, rng = arguments.data / "sketchy", load_guesser(arguments.model), np.random.default_rng(0)
    photos, segmenter = sample(folder, arguments.split, arguments.photos), segmenter_for(guesser)
    found, seconds = zip(*(traced(photo, guesser, segmenter) for photo in photos), strict=True)
    print(f"CPU seconds a photo: median {np.median(seconds):.1f}, slowest {max(seconds):.1f}")
    plain = {photo: shaky(find_contours(open_image(photo)).plain(), rng, 0.003) for photo in photos}
    by_name = {photo: Tracer(guesser).trace(lines, rng) for photo, lines in zip(photos, found, strict=True)}
    if arguments.sheet:
        contact_sheet([plain, by_name]).save(arguments.sheet)

    judge = Judge(sorted(label.name for label in (folder / "photos").iterdir()))

    def named(drawings: Mapping[Path, Drawing]) -> list[bool]:
        return [judge.name(drawing) == file.parent.name for file, drawing in drawings.items()]

    people, bots = (
        named({file: open_image(file) for files in photos.values() for file in files}),
        named(by_name),
    )
    warned = [lines.choice.chance is not None and lines.choice.chance < UNLIKELY for lines in found]
    for name, right in {
        "people's sketches": people,
        "plain tracings": named(plain),
        "tracings by name": bots,
        "  with a warning": [each for each, warns in zip(bots, warned, strict=True) if warns],
        "  with none": [each for each, warns in zip(bots, warned, strict=True) if not warns],
    }.items():
        show(name, right, float(np.mean(people)))


if __name__ == "__main__":
    main()
