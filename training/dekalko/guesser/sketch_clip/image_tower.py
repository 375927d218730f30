"""Trains a sketch CLIP's image tower against one vector a label. Its text tower learns them later."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import torch
from torch import nn
from torch.nn.functional import normalize

from emptyseat.models.dekalko.guesser.checkpoints import pixels_for
from emptyseat.models.dekalko.raster import shaded_lines
from emptyseat.training.dekalko.datasets.examples import Batch, Examples
from emptyseat.training.dekalko.device import DEVICE, fast_precision
from emptyseat.training.dekalko.guesser.loop import Schedule, Training
from emptyseat.training.dekalko.guesser.sketch_clip.muon import Muon
from emptyseat.training.dekalko.guesser.sketch_clip.towers import SIZE

_PIECE = 256  # examples through the tower at once
_SMALL_SIDE = 64
_SMOOTHING = 0.08
_RARE_LABEL_PRIOR = 0.05
_NOTHING = -1  # the target of a scribble


class LearntLabels(nn.Module):
    """Each label's vector is a map of its name's, so that like things share, plus a part of its own."""

    def __init__(self, names: torch.Tensor, width: int) -> None:
        super().__init__()
        self.names = nn.Buffer(names)
        same_space = names.shape[1] == width
        self.map = nn.Parameter(torch.eye(width) if same_space else torch.randn(names.shape[1], width) / 14)
        self.own = nn.Parameter(torch.zeros(len(names), width))

    def forward(self) -> torch.Tensor:
        return normalize(self.names @ self.map + self.own)


class ImageTraining(Training):
    def __init__(self, model: Any, vectors: LearntLabels, examples: Examples, schedule: Schedule) -> None:
        self.model, self.vectors, self.examples = model.to(DEVICE), vectors.to(DEVICE), examples
        rate = schedule.rate
        model.visual.to(memory_format=torch.channels_last)
        filters = [weight for weight in model.visual.parameters() if weight.ndim == 4]
        others = [weight for weight in model.visual.parameters() if weight.ndim < 4]
        optimisers: list[torch.optim.Optimizer] = [
            Muon(filters, rate),
            torch.optim.AdamW(
                [
                    {"params": [weight for weight in others if weight.ndim == 1], "lr": rate / 2},
                    {"params": [weight for weight in others if weight.ndim == 2], "lr": rate / 8},
                    {"params": [vectors.map, model.logit_scale], "lr": rate / 2},
                    {"params": [vectors.own], "lr": rate / 3, "weight_decay": 0.3},
                ],
                betas=(0.9, 0.98),
                weight_decay=0,
            ),
        ]
        super().__init__(nn.ModuleList([model, vectors]), optimisers, schedule)
        numbers = [examples.numbers[tracing.label or ""] for tracing in examples.tracings]
        self._tracing_labels = torch.tensor(numbers, dtype=torch.int64)
        odds = torch.bincount(self._tracing_labels, torch.tensor(examples.tracing_odds), len(examples.labels))
        # How common each label is among doodles, tracings and scribbles. Added to the logits in training, it
        # spares the model from learning that a realistic drawing must be a thing that we have photos of.
        self._priors = torch.stack([*map(_log_prior, (examples.doodle_counts, odds)), torch.zeros(len(odds))])

    def losses(self) -> Iterator[torch.Tensor]:
        schedule = self.schedule
        # Doodles alone would give batch statistics that suit no other drawing.
        self.model.visual.train(bool(self.examples.tracings))
        for side, until in ((_SMALL_SIDE, schedule.small_share), (SIZE, 1)):
            render = partial(shaded_lines, size=side)
            batches = self.examples.batches(schedule.batch, render, schedule.seed, self.step)
            while self.done < until:
                yield self._learn(next(batches))

    def _learn(self, batch: Batch) -> torch.Tensor:
        size = len(batch.pictures)
        scribbles = torch.full([size - len(batch.doodles) - len(batch.tracings)], _NOTHING)
        parts = [batch.doodles, self._tracing_labels[batch.tracings], scribbles]
        all_targets = torch.cat(parts).to(DEVICE)
        all_priors = self._priors.repeat_interleave(torch.tensor([*map(len, parts)]), dim=0).to(DEVICE)
        total, pieces = torch.zeros((), device=DEVICE), math.ceil(size / _PIECE)
        for piece in range(pieces):
            rows = slice(piece, None, pieces)  # each piece has its share of doodles and of tracings
            with fast_precision():
                embeddings = self.model.visual(pixels_for(self.model, batch.pictures[rows, None].to(DEVICE)))
            logits = self.model.logit_scale.exp() * normalize(embeddings.float()) @ self.vectors().T
            priors, targets = all_priors[rows], all_targets[rows]
            log_odds = (logits + priors).log_softmax(dim=1)
            vague = -(log_odds * priors.softmax(dim=1)).sum(dim=1)
            exact = -log_odds.gather(1, targets.clamp(min=0)[:, None])[:, 0]
            loss = torch.where(targets == _NOTHING, vague, exact.lerp(vague, _SMOOTHING)).sum() / size
            torch.autograd.backward(loss)
            total += loss.detach()
        return total


def _log_prior(totals: torch.Tensor) -> torch.Tensor:
    totals = totals.float()
    usual = totals[totals > 0].mean() if totals.any() else 1
    return (totals / usual + _RARE_LABEL_PRIOR).log()
