"""Fits `large`'s blend: how the sketch CLIP's embedding is carried over, and its share of each drawing."""

import os
from dataclasses import asdict, replace

import numpy as np
from rich.progress import track
from safetensors.numpy import save
from sklearn.linear_model import LogisticRegression

from emptyseat.data.dekalko.model_folder import ADAPTER, BLEND, Metadata
from emptyseat.data.files import write_file
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.guesser.blend import Blend
from emptyseat.models.dekalko.guesser.encoder import Vectors
from emptyseat.models.dekalko.guesser.guesser import Guesser, load_guesser
from emptyseat.models.dekalko.guesser.sources import SHIPPED, Source
from emptyseat.training.dekalko.datasets.examples import Examples
from emptyseat.training.dekalko.device import CONSOLE
from emptyseat.training.dekalko.guesser.loop import UNFINISHED, Job
from emptyseat.training.dekalko.simulation.augment import varied_doodle, varied_tracing

_DRAWINGS_A_KIND = 600
_GATE_FREEDOM = 10
_SCALE = 100  # where calibration starts
_DRAWN_WEIGHT, _RIDGE = 8, 0.01
# Chosen on the validation splits, since the sketch CLIP is too good at what it was trained on.
_SHARE, _DOODLE_DOUBT = 0.27, 1.6
CAUTION = 0.9  # of the calibrated scale: people's sketches are harder than held-out training pictures


def fit_blend(start: Source | None, examples: Examples, job: Job) -> Metadata:
    """The start's own blend plays no part."""
    if not (start and start.is_like_large and start.folder and start.metadata and examples.tracings):
        raise InputError("cannot_blend", "A blend needs --from large, and --pictures that have names.")
    large, small = load_guesser(start.name, threads=os.cpu_count() or 1), load_guesser(SHIPPED)
    blend = Blend(_SHARE * _carry(large, small, examples), _gate(large, small, examples))
    weights = {name: np.ascontiguousarray(weight, np.float16) for name, weight in asdict(blend).items()}
    write_file(job.out / UNFINISHED, b"")
    write_file(job.out / BLEND, save(weights))
    write_file(job.out / ADAPTER, (start.folder / ADAPTER).read_bytes())
    training = [*start.metadata.training, {"blend_examples": 2 * _DRAWINGS_A_KIND}]
    slope = [0.0] * large.encoder.width
    return replace(start.metadata, log_scale=float(np.log(_SCALE)), scale_slope=slope, training=training)


def _gate(large: Guesser, small: Guesser, examples: Examples) -> Vectors:
    """A logistic regression that tells a freehand doodle from a tracing."""
    rng = np.random.default_rng(0)
    doodles = rng.choice(len(examples.doodles), _DRAWINGS_A_KIND)
    tracings = rng.choice(len(examples.tracings), _DRAWINGS_A_KIND, p=examples.tracing_odds)
    drawings = [varied_doodle(examples.doodles[n].strokes, rng) for n in doodles]
    drawings += [varied_tracing(examples.tracings[n].contours, rng) for n in tracings]
    both = [
        np.hstack([model.encoder.drawings([drawing])[0] for model in (large, small)])
        for drawing in track(drawings, "Looking at the drawings", console=CONSOLE, transient=True)
    ]
    gate = LogisticRegression(C=_GATE_FREEDOM, max_iter=500).fit(
        both, np.arange(len(both)) < _DRAWINGS_A_KIND
    )
    return np.append(gate.coef_[0], gate.intercept_ - _DOODLE_DOUBT)


def _carry(large: Guesser, small: Guesser, examples: Examples) -> Vectors:
    """A ridge regression from one model's label vectors to the other's, which holds for any label.

    It is most exact on the labels that have doodles, where the sketch CLIP knows most.
    """
    theirs, ours = (model.label_vectors(examples.labels).astype(np.float64) for model in (large, small))
    theirs, ours = theirs - theirs.mean(axis=0), ours - ours.mean(axis=0)
    weighted = theirs.T * np.where(examples.doodle_counts.numpy() > 0, _DRAWN_WEIGHT, 1)
    fitted = np.linalg.solve(weighted @ theirs + _RIDGE * np.eye(len(weighted)), weighted @ ours)
    return np.asarray(fitted.T, np.float32)
