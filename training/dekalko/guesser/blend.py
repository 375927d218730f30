"""Fits `large`'s blend, which needs no GPU: a linear correction of SigLIP, and the sketch CLIP's share."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from rich.progress import track
from safetensors.numpy import load_file, save
from sklearn.linear_model import LogisticRegression
from torch.nn.functional import cross_entropy, normalize

from emptyseat.data.dekalko.model_folder import ADAPTER, BLEND, Metadata
from emptyseat.data.files import cache_folder, write_file
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.drawing import Strokes
from emptyseat.models.dekalko.guesser.blend import Blend
from emptyseat.models.dekalko.guesser.encoder import Vectors
from emptyseat.models.dekalko.guesser.guesser import Guesser, load_guesser
from emptyseat.models.dekalko.guesser.sources import SHIPPED, Source
from emptyseat.training.dekalko.datasets.examples import Examples
from emptyseat.training.dekalko.device import CONSOLE
from emptyseat.training.dekalko.guesser.loop import UNFINISHED, Job
from emptyseat.training.dekalko.simulation.augment import varied_doodle, varied_tracing

PARTS, _PART = 48, 250
_DOODLE_SHARE, _DOODLE_WEIGHT = 0.24, 0.6
_STEPS, _BATCH, _RATE, _DECAY, _SCALE = 300, 512, 0.03, 0.04, 70
_DRAWN_WEIGHT, _RIDGE = 8, 0.01
# Chosen on the validation splits, since the sketch CLIP is too good at what it was trained on.
_STRENGTH, _SHARES, _DOODLE_DOUBT = 0.4, (0.02, 0.33), 1.6
CAUTION = 0.85  # of the calibrated scale: people's sketches are harder than held-out training pictures


class _Seen(NamedTuple):
    """Drawings as both models see them."""

    own: Vectors
    sketch: Vectors
    names: list[str]
    is_doodle: list[bool]


def fit_blend(start: Source | None, examples: Examples, job: Job) -> Metadata:
    """`examples` has tracings that all have a name. The start's own blend plays no part."""
    if not (start and start.is_like_large and start.folder and start.metadata and examples.tracings):
        raise InputError("cannot_blend", "A blend needs --from large, and --pictures that have names.")
    large, small = load_guesser(start.name), load_guesser(SHIPPED)
    kept = cache_folder("blend") / f"{job.identity[:12]}-{large.encoder.fingerprint[:12]}"
    seen = _embedded(large, small, examples, kept)
    gate = LogisticRegression(class_weight="balanced", max_iter=500)
    gate.fit(np.hstack([seen.own, seen.sketch]), seen.is_doodle)
    blend = Blend(
        _STRENGTH * _correction(seen, large, examples.labels),
        _carry(large, small, examples),
        np.append(gate.coef_[0], gate.intercept_ - _DOODLE_DOUBT),
        np.array(_SHARES),
    )
    weights = {name: np.ascontiguousarray(weight, np.float16) for name, weight in asdict(blend).items()}
    write_file(job.out / UNFINISHED, b"")
    write_file(job.out / BLEND, save(weights))
    write_file(job.out / ADAPTER, (start.folder / ADAPTER).read_bytes())
    record = {"blend_examples": len(seen.names)}
    slope = [0.0] * large.encoder.width
    return replace(start.metadata, log_scale=float(np.log(_SCALE)), scale_slope=slope, training=[record])


def _embedded(large: Guesser, small: Guesser, examples: Examples, kept: Path) -> _Seen:
    """It is nearly all of the work, so each part is kept for a run that follows a kill."""
    parts, names, is_doodle = [], [], []
    for number in track(range(PARTS), "Looking at the drawings", console=CONSOLE, transient=True):
        drawings, file = _part(examples, number), kept / f"{number}.safetensors"
        if not file.is_file():
            strokes = [each for each, _, _ in drawings]
            both = {"own": large.encoder.drawings(strokes), "sketch": small.encoder.drawings(strokes)}
            write_file(file, save(both))
        parts.append(load_file(file))
        names += [name for _, name, _ in drawings]
        is_doodle += [each for _, _, each in drawings]
    own, sketch = (np.concatenate([part[model] for part in parts]) for model in ("own", "sketch"))
    return _Seen(own, sketch, names, is_doodle)


def _part(examples: Examples, seed: int) -> list[tuple[Strokes, str, bool]]:
    """Drawings, each with its name and whether it is a doodle."""
    rng = np.random.default_rng(seed)
    doodles = [examples.doodles[n] for n in rng.choice(len(examples.doodles), round(_PART * _DOODLE_SHARE))]
    chosen = rng.choice(len(examples.tracings), _PART - len(doodles), p=examples.tracing_odds)
    tracings = [examples.tracings[n] for n in chosen]
    return [
        *((varied_doodle(each.strokes, rng), each.label, True) for each in doodles),
        *((varied_tracing(each.contours, rng), str(each.label or each.name), False) for each in tracings),
    ]


def _correction(seen: _Seen, large: Guesser, labels: list[str]) -> Vectors:
    places = {name: place for place, name in enumerate(sorted({*labels, *seen.names}))}
    vectors, own = torch.tensor(large.label_vectors(list(places))), torch.tensor(seen.own)
    targets, is_doodle = torch.tensor([places[name] for name in seen.names]), torch.tensor(seen.is_doodle)
    # Added to the logits, priors spare the layer from learning which names had examples.
    counts = [torch.bincount(targets[kind], minlength=len(places)) for kind in (~is_doodle, is_doodle)]
    priors = torch.stack([counts[0] + 0.3, counts[1] + 0.01]).log()
    mean = own.mean(dim=0)
    layer = torch.zeros(own.shape[1] + 1, own.shape[1], requires_grad=True)
    optimiser = torch.optim.SGD([layer], _RATE, momentum=0.9, weight_decay=_DECAY)
    for step in range(_STEPS):
        optimiser.param_groups[0]["lr"] = _RATE * (1 - step / _STEPS)
        batch = torch.randint(len(own), [_BATCH])
        corrected = normalize(own[batch] + (own[batch] - mean) @ layer[:-1] + layer[-1])
        logits = _SCALE * corrected @ vectors.T + priors[is_doodle[batch].long()]
        losses = cross_entropy(logits, targets[batch], reduction="none")
        optimiser.zero_grad()
        torch.autograd.backward((losses * torch.where(is_doodle[batch], _DOODLE_WEIGHT, 1)).mean())
        optimiser.step()
    return np.asarray(torch.vstack([layer[:-1], layer[-1] - mean @ layer[:-1]]).detach(), np.float32)


def _carry(large: Guesser, small: Guesser, examples: Examples) -> Vectors:
    """A ridge regression from one model's label vectors to the other's, which holds for any label.

    It is most exact on the labels that have doodles, where the sketch CLIP knows most.
    """
    theirs, ours = (model.label_vectors(examples.labels).astype(np.float64) for model in (large, small))
    theirs, ours = theirs - theirs.mean(axis=0), ours - ours.mean(axis=0)
    weighted = theirs.T * np.where(examples.doodle_counts.numpy() > 0, _DRAWN_WEIGHT, 1)
    fitted = np.linalg.solve(weighted @ theirs + _RIDGE * np.eye(len(weighted)), weighted @ ours)
    return np.asarray(fitted.T, np.float32)
