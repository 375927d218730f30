"""Trains the image tower against one vector a label. The text tower learns those vectors afterwards."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import torch
from torch import nn
from torch.nn.functional import normalize

from emptyseat.training.dekalko.examples import NOTHING, Batch, Examples
from emptyseat.training.dekalko.processor import fast_precision
from emptyseat.training.dekalko.towers import encode_busiest

_PIECE = 64  # examples through the tower at once, to stay in the processor's cache
_FEW_PATCHES = 32
_ALL_PATCHES_FROM = 0.88  # the run's end sees whole pictures, as serving does
_SMOOTHING = 0.08


@dataclass(frozen=True)
class Schedule:
    """A run lasts `steps` if given, and else `minutes`."""

    minutes: float
    steps: int | None
    rate: float  # how far a step moves a weight matrix, as a share of its size
    batch: int
    seed: int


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
        blocks = model.visual.transformer.resblocks
        matrices = [weight for weight in blocks.parameters() if weight.ndim == 2]
        others = [weight for weight in model.visual.parameters() if not any(weight is m for m in matrices)]
        self.optimisers = [
            # Muon's updates have a root mean square of a fifth of its rate.
            torch.optim.Muon(
                [{"params": [weight], "lr": 5 * rate * _size(weight)} for weight in matrices],
                weight_decay=0.02,
                momentum=0.9,
                ns_steps=4,
                adjust_lr_fn="match_rms_adamw",
            ),
            torch.optim.AdamW(
                [{"params": [weight], "lr": 2 * rate * max(_size(weight), 0.02)} for weight in others]
                + [
                    {"params": [vectors.map, model.logit_scale], "lr": rate},
                    {"params": [vectors.own], "lr": rate / 2, "weight_decay": 0.5},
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
        while self.done < 1:
            started = time.monotonic()
            pace = min((self.step + 1) / 20, 1, (1 - self.done) / 0.7 + 0.01)
            for optimiser, rates in zip(self.optimisers, self._rates, strict=True):
                optimiser.zero_grad()
                for group, rate in zip(optimiser.param_groups, rates, strict=True):
                    group["lr"] = rate * pace
            loss = self._learn(self.examples.batch(self.schedule.batch, self.schedule.seed, self.step))
            nn.utils.clip_grad_norm_(self.model.visual.parameters(), 5.0)
            for optimiser in self.optimisers:
                optimiser.step()
            self.step += 1
            self.seconds += time.monotonic() - started
            after_step(loss)

    def _learn(self, batch: Batch) -> float:
        kept = _FEW_PATCHES if self.done < _ALL_PATCHES_FROM else batch.pictures[0].numel()
        total = 0.0
        for rows in torch.arange(len(batch.targets)).split(_PIECE):
            with fast_precision():
                embeddings = encode_busiest(self.model.visual, batch.pictures[rows], kept)
            logits = self.model.logit_scale.exp() * normalize(embeddings.float()) @ self.vectors().T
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


def _size(weight: torch.Tensor) -> float:
    return float(weight.detach().square().mean().sqrt())
