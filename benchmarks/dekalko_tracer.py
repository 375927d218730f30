"""The tracer on photos with a background.

python benchmarks/dekalko_tracer.py overlap DATA [--split validation]
python benchmarks/dekalko_tracer.py naming DATA [--judge hog] [--sheet F.png]
"""

import argparse
import time
from pathlib import Path

import numpy as np
from PIL import Image

from emptyseat.data.images import open_image
from emptyseat.models.dekalko.drawing import Drawing
from emptyseat.models.dekalko.guesser.guesser import load_guesser
from emptyseat.models.dekalko.raster import picture_of
from emptyseat.models.dekalko.tracer.contours import find_contours
from emptyseat.models.dekalko.tracer.hand import shaky
from emptyseat.models.dekalko.tracer.tracing import Tracer
from emptyseat.training.dekalko.baselines import BASELINES, common_name
from emptyseat.training.dekalko.datasets.masked_photos import masked_photos
from emptyseat.training.dekalko.tracer.scores import overlap
from emptyseat.training.evaluation.intervals import median, proportion


def measure_overlap(arguments: argparse.Namespace) -> None:
    photos = masked_photos(arguments.data / "caltech101", arguments.split)
    found = median([overlap(photo) for photo in photos])
    print(f"{len(photos)} photos of {len({photo.label for photo in photos})} labels never trained on")
    print(f"median overlap {found.value:.3f} ({found.low:.3f} to {found.high:.3f})")
    seconds = []
    for photo in photos[::10]:
        image, start = open_image(photo.photo), time.process_time()
        find_contours(image)
        seconds.append(time.process_time() - start)
    print(f"contours: median {1000 * np.median(seconds):.0f} ms of CPU, slowest {1000 * max(seconds):.0f} ms")


def measure_naming(arguments: argparse.Namespace) -> None:
    """People's sketches against tracings of the same photos, among the labels that the judge knows."""
    judge, folder = BASELINES[arguments.judge], arguments.data / "sketchy"
    known = set(judge.known_labels())
    sketches = [
        file for file in sorted((folder / arguments.split).glob("*/*.png")) if label_of(file) in known
    ]
    labels = sorted(set(map(label_of, sketches)))
    photos = sorted(
        {folder / "photos" / file.parent.name / f"{file.stem.rpartition('-')[0]}.jpg" for file in sketches}
    )
    tracer, rng = Tracer(load_guesser()), np.random.default_rng(0)
    contours = {photo: find_contours(open_image(photo)) for photo in photos}
    drawings: dict[str, dict[Path, Drawing]] = {
        "people's sketches": {file: open_image(file) for file in sketches},
        "plain tracings": {photo: shaky(found.plain(), rng, 0.003) for photo, found in contours.items()},
        "the bot's tracings": {
            photo: tracer.trace(found, rng, labels, label_of(photo)) for photo, found in contours.items()
        },
    }
    print(f"{len(photos)} photos of {len(labels)} labels, named by the {judge.name} baseline")
    rates = []
    for name, drawn in drawings.items():
        named = judge(list(drawn.values()), labels).argmax(axis=1)
        right = sum(labels[best] == label_of(file) for best, file in zip(named, drawn, strict=True))
        rates.append(rate := proportion(right, len(drawn)))
        ratio = rate.value / rates[0].value
        print(f"  {name:20}{rate.value:6.1%} ({rate.low:.1%} to {rate.high:.1%}), ratio {ratio:.2f}")
    if arguments.sheet:
        contact_sheet(drawings["the bot's tracings"]).save(arguments.sheet)


def label_of(file: Path) -> str:
    return common_name(file.parent.name)


def contact_sheet(tracings: dict[Path, Drawing], side: int = 160) -> Image.Image:
    sheet = Image.new("RGB", (10 * side, 8 * side), "white")
    for place, photo in enumerate(list(tracings)[:: max(1, len(tracings) // 40)][:40]):
        left, top = place % 5 * 2 * side, place // 5 * side
        sheet.paste(open_image(photo, fit=side), (left, top))
        sheet.paste(picture_of(tracings[photo], side), (left + side, top))
    return sheet


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["overlap", "naming"])
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=["validation", "test"], default="test")
    parser.add_argument("--judge", choices=BASELINES, default="resnet")
    parser.add_argument("--sheet", type=Path, help="write a contact sheet of the tracings")
    arguments = parser.parse_args()
    (measure_overlap if arguments.measure == "overlap" else measure_naming)(arguments)


if __name__ == "__main__":
    main()
