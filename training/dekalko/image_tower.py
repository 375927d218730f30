"""Trains the image tower against one vector a label. The text tower learns those vectors afterwards."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import torch
from torch import nn
from torch.nn.functional import normalize

from emptyseat.training.dekalko.examples import NOTHING, Batch, Examples
from emptyseat.training.dekalko.muon import Muon
from emptyseat.training.dekalko.towers import SIZE, encode

_PIECE = 256  # examples through the tower at once
_SMALL_SIDE = 64
_SMOOTHING = 0.08


@dataclass(frozen=True)
class Schedule:
    """A run lasts `steps` if given, and else `minutes`."""

    minutes: float
    steps: int | None
    rate: float  # how far a step moves a weight matrix, as a share of its size
    batch: int
    seed: int
    small_share: float = 0  # of the run, at its start, that sees small pictures: twice as many a minute


class LabelVectors(nn.Module):
    """Each label's vector is a map of its name's, so that like things share, plus a part of its own."""

    def __init__(self, names: torch.Tensor, width: int) -> None:
        super().__init__()
        self.names = names
        same_space = names.shape[1] == width
        self.map = nn.Parameter(torch.eye(width) if same_space else torch.randn(names.shape[1], width) / 14)
        self.own = nn.Parameter(torch.zeros(len(names), width))

    def forward(self) -> torch.Tensor:
        return normalize(self.names @ self.map + self.own)


class ImageTraining:
    def __init__(self, model: Any, vectors: LabelVectors, examples: Examples, schedule: Schedule) -> None:
        self.model, self.vectors, self.examples, self.schedule = model, vectors, examples, schedule
        self.step, self.seconds = 0, 0.0
        rate = schedule.rate
        model.visual.to(memory_format=torch.channels_last)
        filters = [weight for weight in model.visual.parameters() if weight.ndim == 4]
        others = [weight for weight in model.visual.parameters() if weight.ndim < 4]
        self.optimisers: list[torch.optim.Optimizer] = [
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
        self._rates = [[group["lr"] for group in optimiser.param_groups] for optimiser in self.optimisers]

    @property
    def done(self) -> float:
        steps = self.schedule.steps
        return self.step / steps if steps else self.seconds / (60 * self.schedule.minutes)

    def run(self, after_step: Callable[[float], None]) -> None:
        schedule = self.schedule
        # A few doodles of a few labels would give batch statistics that suit no other drawing.
        self.model.visual.train(bool(self.examples.tracings))
        while self.done < 1:
            started = time.monotonic()
            side = _SMALL_SIDE if self.done < schedule.small_share else SIZE
            self.model.zero_grad()
            self.vectors.zero_grad()
            loss = self._learn(self.examples.batch(schedule.batch, side, schedule.seed, self.step))
            self._update(pace=min((self.step + 1) / 20, 1, (1 - self.done) / 0.85 + 0.005))
            self.step += 1
            self.seconds += time.monotonic() - started
            after_step(loss)
        self.model.eval()

    def _update(self, pace: float) -> None:
        for optimiser, rates in zip(self.optimisers, self._rates, strict=True):
            for group, rate in zip(optimiser.param_groups, rates, strict=True):
                group["lr"] = rate * pace
            optimiser.step()

    def _learn(self, batch: Batch) -> float:
        total = 0.0
        pieces = math.ceil(len(batch.targets) / _PIECE)
        for piece in range(pieces):
            rows = slice(piece, None, pieces)  # each piece has its share of doodles and of tracings
            embeddings = encode(self.model.visual, batch.pictures[rows])
            logits = self.model.logit_scale.exp() * normalize(embeddings) @ self.vectors().T
            priors, targets = batch.log_priors[rows], batch.targets[rows]
            log_odds = (logits + priors).log_softmax(dim=1)
            vague = -(log_odds * priors.softmax(dim=1)).sum(dim=1)
            exact = -log_odds.gather(1, targets.clamp(min=0)[:, None])[:, 0]
            losses = torch.where(targets == NOTHING, vague, exact.lerp(vague, _SMOOTHING))
            loss = losses.sum() / len(batch.targets)
            torch.autograd.backward(loss)
            total += loss.item()
        return total

    def state(self) -> dict[str, torch.Tensor]:
        state = self.model.state_dict(prefix="model.") | self.vectors.state_dict(prefix="vectors.")
        for number, optimiser in enumerate(self.optimisers):
            for index, kept in optimiser.state_dict()["state"].items():
                state |= {f"optimiser{number}.{index}.{name}": value for name, value in kept.items()}
        state = {name: value.contiguous() for name, value in state.items()}
        return {**state, "clock.now": torch.tensor([self.step, self.seconds], dtype=torch.float64)}

    def restore(self, state: dict[str, torch.Tensor]) -> None:
        def part(prefix: str) -> dict[str, torch.Tensor]:
            return {key.removeprefix(prefix): value for key, value in state.items() if key.startswith(prefix)}

        self.model.load_state_dict(part("model."))
        self.vectors.load_state_dict(part("vectors."))
        for number, optimiser in enumerate(self.optimisers):
            saved = optimiser.state_dict()
            indices = [index for group in saved["param_groups"] for index in group["params"]]
            saved["state"] = {index: part(f"optimiser{number}.{index}.") for index in indices}
            optimiser.load_state_dict(saved)
        self.step, self.seconds = int(state["clock.now"][0]), float(state["clock.now"][1])
