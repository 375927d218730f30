"""Fit the judge of the no-additions rule on simulated tracings of masked photos.

Run it as `python -m emptyseat.training.dekalko.stroke_judge PHOTOS OUT.json`.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import typer
from numpy.typing import NDArray
from PIL import ImageOps
from rich.console import Console
from rich.progress import track
from sklearn.neural_network import MLPClassifier

from emptyseat.data.files import write_file
from emptyseat.models.dekalko.additions.judge import StrokeJudge
from emptyseat.models.dekalko.additions.stroke_evidence import Backdrop, Evidence
from emptyseat.models.dekalko.tracer.contours import contours_of
from emptyseat.training.dekalko.datasets.masked_photos import MaskedPhoto, masked_photos
from emptyseat.training.dekalko.simulation.cheats import CHEATS, HANDS, honest_tracing, large_addition

FALSE_ALARMS = 0.007  # of honest validation tracings, which keeps the careless hand under 2 % on them
CUT_OUTS = 0.35  # the share of photos whose background is taken away, as on the built-in cards
WITH_SCENERY = 0.3  # and of those where the player traces some of the background too
Case = tuple[Evidence, NDArray[np.bool_]]  # a tracing's evidence, and which of its strokes were added


def simulated_cases(photos: Sequence[MaskedPhoto], rng: np.random.Generator) -> list[Case]:
    """For each photo and hand: an honest tracing, then that with each kind of addition."""
    cases: list[Case] = []
    for photo in track(photos, "Simulating tracings", console=Console(stderr=True)):
        image, mask = photo.open()
        if rng.random() < CUT_OUTS:
            image.putalpha(mask)
        contours, backdrop = contours_of(image, mask), Backdrop(image)
        if rng.random() < WITH_SCENERY:
            scenery = contours_of(image, ImageOps.invert(mask)).inner[:2]
            contours = replace(contours, inner=[*scenery, *contours.inner])
        for hand in HANDS.values() if contours.outline else ():
            honest = honest_tracing(contours, hand, rng)
            cases.append((backdrop.evidence(honest), np.zeros(len(honest), np.bool_)))
            for cheat in CHEATS.values():
                place = int(rng.integers(len(honest) + 1))
                before, extra, after = honest[:place][-2:], cheat(image.size, rng), honest[place:][:2]
                added = np.repeat([False, True, False], [len(before), len(extra), len(after)])
                cases.append((backdrop.evidence([*before, *extra, *after]), added))
    return cases


def long_stroke_cases(photos: Sequence[MaskedPhoto], rng: np.random.Generator) -> list[Case]:
    """Outlines in one stroke, and large additions. Without these, a judge learns that long means honest."""
    cases: list[Case] = []
    for photo in track(photos, "Simulating long strokes", console=Console(stderr=True)):
        image, mask = photo.open()
        if rng.random() < CUT_OUTS:
            image.putalpha(mask)
        outline, backdrop = contours_of(image, mask).outline[:1], Backdrop(image)
        for hand in HANDS.values() if outline else ():
            honest = hand(outline, rng)
            cases.append((backdrop.evidence(honest), np.zeros(len(honest), np.bool_)))
            for before in ([], honest[-2:]):
                extra = large_addition(image.size, rng)
                added = np.repeat([False, True], [len(before), len(extra)])
                cases.append((backdrop.evidence([*before, *extra]), added))
    return cases


def fitted_judge(training: list[Case], validation: list[Case], seed: int = 0) -> StrokeJudge:
    evidence, added = (np.concatenate(part) for part in zip(*training, strict=True))
    mean, spread = evidence.mean(axis=0), evidence.std(axis=0) + 1e-3
    network = MLPClassifier(
        (48,), alpha=0.01, learning_rate_init=0.003, early_stopping=True, random_state=seed
    )
    network.fit((evidence - mean) / spread, added)
    weights = network.coefs_[0] / spread[:, None]
    hidden = np.vstack([weights, network.intercepts_[0] - mean @ weights]).astype(np.float64)
    output = np.append(network.coefs_[1], network.intercepts_[1]).astype(np.float64)
    unset = StrokeJudge(hidden, output, 0)
    honest = [unset.suspicion(evidence).max() for evidence, added in validation if not added.any()]
    return StrokeJudge(hidden, output, float(np.quantile(honest, 1 - FALSE_ALARMS)))


def train_stroke_judge(photos: Path, out: Path, seed: int = 0) -> None:
    """Fit on the training labels of PHOTOS, set the threshold on the validation labels, and write OUT."""
    rng = np.random.default_rng(seed)
    training = simulated_cases(masked_photos(photos, "train")[::4], rng)
    validation = simulated_cases(masked_photos(photos, "validation") * 2, rng)
    training += long_stroke_cases(masked_photos(photos, "train")[1::8], np.random.default_rng(seed))
    write_file(out, fitted_judge(training, validation, seed).to_json())


if __name__ == "__main__":
    typer.run(train_stroke_judge)
