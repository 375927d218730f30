"""The training loop that every tower shares: its length, its rate of learning, and its checkpoints."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import torch
from rich.progress import Progress
from safetensors import safe_open
from safetensors.torch import load_file, save
from torch import nn

from emptyseat.data.dekalko.model_folder import Metadata
from emptyseat.data.files import write_file
from emptyseat.engine.errors import InputError
from emptyseat.training.dekalko.device import CONSOLE, DEVICE

UNFINISHED = "unfinished.safetensors"
_SECONDS_BETWEEN_CHECKPOINTS = 90
_WARM_UP_STEPS = 20


@dataclass(frozen=True)
class Schedule:
    """A run lasts `steps` if given, and else `minutes`."""

    minutes: float
    steps: int | None
    rate: float
    batch: int
    seed: int
    small_share: float = 0  # of a sketch CLIP's run, at its start, on small pictures: twice as many a minute


@dataclass(frozen=True)
class Job:
    out: Path
    schedule: Schedule
    identity: str  # of its data and settings, so that it goes on from no other job's checkpoint


class Training(ABC):
    """`learnt` holds every weight that the `optimisers` change."""

    def __init__(
        self, learnt: nn.Module, optimisers: Sequence[torch.optim.Optimizer], schedule: Schedule
    ) -> None:
        self.learnt, self.optimisers, self.schedule = learnt, optimisers, schedule
        self.step, self.seconds = 0, 0.0
        self._rates = [[group["lr"] for group in optimiser.param_groups] for optimiser in optimisers]

    @abstractmethod
    def losses(self) -> Iterator[torch.Tensor]:
        """The loss of each step from `self.step` on, once its gradients are in the weights."""

    @property
    def done(self) -> float:
        steps = self.schedule.steps
        return self.step / steps if steps else self.seconds / (60 * self.schedule.minutes)

    def run(self, title: str, job: Job) -> None:
        """Trains to the end, from the checkpoint that the job left if there is one."""
        checkpoint, marks = job.out / UNFINISHED, {"version": "2", "run": job.identity}
        if checkpoint.exists():
            self._restore(checkpoint, marks)
            CONSOLE.print(f"Going on from step {self.step:,}.")
        saved_at = began = time.monotonic()
        losses, recent = self.losses(), []
        with Progress(console=CONSOLE, transient=True) as progress:
            bar = progress.add_task(title, total=1)
            while self.done < 1:
                recent.append(next(losses).detach())
                self._update()
                self.step += 1
                self.seconds += time.monotonic() - began
                began = time.monotonic()
                progress.update(bar, completed=self.done)
                if self.done >= 1 or began - saved_at >= _SECONDS_BETWEEN_CHECKPOINTS:
                    write_file(checkpoint, save(self._state(), marks))
                    CONSOLE.print(f"Step {self.step:,}: loss {torch.stack(recent).mean():.3f}. Saved.")
                    saved_at, recent = time.monotonic(), []

    def recorded_in(self, metadata: Metadata) -> Metadata:
        record = asdict(self.schedule) | {"steps": self.step, "minutes": round(self.seconds / 60, 1)}
        return replace(metadata, training=[*metadata.training, record | {"device": DEVICE.type}])

    def _update(self) -> None:
        pace = min((self.step + 1) / _WARM_UP_STEPS, 1, (1 - self.done) / 0.85 + 0.005)
        for optimiser, rates in zip(self.optimisers, self._rates, strict=True):
            for group, rate in zip(optimiser.param_groups, rates, strict=True):
                group["lr"] = rate * pace
            optimiser.step()
        self.learnt.zero_grad()

    def _state(self) -> dict[str, torch.Tensor]:
        state = self.learnt.state_dict(prefix="learnt.")
        for number, optimiser in enumerate(self.optimisers):
            for index, kept in optimiser.state_dict()["state"].items():
                state |= {f"optimiser{number}.{index}.{name}": value for name, value in kept.items()}
        state = {name: value.contiguous() for name, value in state.items()}
        return {**state, "clock": torch.tensor([self.step, self.seconds], dtype=torch.float64)}

    def _restore(self, checkpoint: Path, marks: dict[str, str]) -> None:
        with safe_open(checkpoint, "pt") as stored:
            if stored.metadata() != marks:
                message = f"{checkpoint} is from a run with other data or settings. Use those, or delete it."
                raise InputError("other_run", message)
        state = load_file(checkpoint)

        def part(prefix: str) -> dict[str, torch.Tensor]:
            return {key.removeprefix(prefix): value for key, value in state.items() if key.startswith(prefix)}

        self.learnt.load_state_dict(part("learnt."))
        for number, optimiser in enumerate(self.optimisers):
            saved = optimiser.state_dict()
            indices = [index for group in saved["param_groups"] for index in group["params"]]
            saved["state"] = {index: part(f"optimiser{number}.{index}.") for index in indices}
            optimiser.load_state_dict(saved)
        self.step, self.seconds = int(state["clock"][0]), float(state["clock"][1])
