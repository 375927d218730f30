"""Adapts a pretrained CLIP's image tower to drawings, against its own frozen label vectors."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import torch
from rich.progress import track
from safetensors.torch import save
from torch import nn
from torch.nn.functional import cross_entropy, normalize

from emptyseat.data.dekalko.model_folder import ADAPTER, Metadata
from emptyseat.data.files import write_file
from emptyseat.models.dekalko.guesser.adapters import Adapter
from emptyseat.models.dekalko.guesser.checkpoints import load_checkpoint, pixels_for, side_of
from emptyseat.models.dekalko.guesser.label_vectors import LabelVectors
from emptyseat.models.dekalko.guesser.sources import Source
from emptyseat.models.dekalko.guesser.torch_encoder import TorchEncoder
from emptyseat.models.dekalko.raster import lines_on_white
from emptyseat.training.dekalko.datasets.examples import Examples
from emptyseat.training.dekalko.datasets.traced import Traced
from emptyseat.training.dekalko.device import CONSOLE, DEVICE, fast_precision
from emptyseat.training.dekalko.guesser.loop import Job, Schedule, Training
from emptyseat.training.dekalko.guesser.low_rank import LowRank

_RANK = 32
_SMOOTHING = 0.05
_TEACHER_SHARPNESS = 0.7
_NAME_WEIGHT = 30  # turns a label's likeness to a picture's name into a logit
_FREE_PICTURES = 4  # a label with more pictures than this is taken as over-represented
_COLOUR_SHARE = 0.06  # of a batch, added to it
_COLOUR_WEIGHT = 20
_OTHER_THINGS = 15_000
_TEACHER_BATCH = 128


@dataclass(frozen=True)
class Names:
    """Every name that a drawing is ranked against. The first are `Examples.labels`."""

    texts: Sequence[str]
    vectors: torch.Tensor


def train_image_adapter(start: Source, examples: Examples, things: Set[str], job: Job) -> Metadata:
    """The adapter that it writes is whole: it holds whatever the start's own adapter held."""
    checkpoint = load_checkpoint(start)
    model = checkpoint.model.to(DEVICE)
    texts = names_to_rank(examples, things)
    with CONSOLE.status(f"Embedding {len(texts):,} names"):
        vectors = LabelVectors(TorchEncoder(checkpoint)).matrix(tuple(texts))
    names = Names(texts, torch.from_numpy(vectors))
    training = ImageAdapterTraining(model, checkpoint.adapter, names, examples, job.schedule, start.pen)
    training.run("Training the adapter", job)
    write_file(job.out / ADAPTER, save(training.tower.adapter()))
    metadata = start.metadata or checkpoint.first_metadata(vectors.shape[1])
    return training.recorded_in(metadata)


class ImageAdapterTraining(Training):
    """A doodle learns its label. A tracing learns what the base makes of its picture, seen in colour.

    So tracings teach thousands of names, and the tower keeps the base's knowledge of things never drawn.
    A few pictures also go in as they are and must keep the base's embedding, so that it still sees photos.
    """

    def __init__(
        self,
        model: Any,
        earlier: Adapter,
        names: Names,
        examples: Examples,
        schedule: Schedule,
        pen: int | None,
    ) -> None:
        self._render = partial(lines_on_white, size=side_of(model), pen=pen)
        self.model, self.examples = model.to(DEVICE).eval(), examples
        self.tower = LowRank(model, "visual", _RANK, earlier)
        self.log_scale = nn.Parameter(model.logit_scale.detach().clone())
        self._vectors = names.vectors.to(DEVICE)
        # Added to the logits in training, priors spare the tower from learning which labels had examples.
        self._doodle_prior = examples.doodle_counts.log().to(DEVICE)
        self._colours = _in_colour(examples.tracings, side_of(model))
        self._looks = _teachers_looks(model, self._colours, names.vectors.shape[1])
        self._targets = _teachers_answers(model, self._looks, examples.tracings, names)
        odds = torch.tensor(examples.tracing_odds, dtype=torch.float32, device=DEVICE)
        self._tracing_prior = (odds @ self._targets * len(odds) / _FREE_PICTURES).log1p()
        learnt = nn.ModuleList([self.tower, nn.ParameterList([self.log_scale])])
        optimiser = torch.optim.AdamW(learnt.parameters(), schedule.rate / 4, (0.9, 0.98), weight_decay=0.05)
        super().__init__(learnt, [optimiser], schedule)

    def losses(self) -> Iterator[torch.Tensor]:
        for batch in self.examples.batches(self.schedule.batch, self._render, self.schedule.seed, self.step):
            chosen = batch.tracings.to(DEVICE)
            shown = chosen[: round(len(batch.pictures) * _COLOUR_SHARE)]
            drawings = batch.pictures.to(DEVICE)[:, None].expand(-1, 3, -1, -1)
            with fast_precision():
                embeddings = self.tower(pixels_for(self.model, torch.cat([drawings, self._colours[shown]])))
            drawn, coloured = normalize(embeddings).tensor_split([len(drawings)])
            logits = self.log_scale.exp() * drawn @ self._vectors.T
            doodles, tracings, scribbles = logits.tensor_split(
                [len(batch.doodles), len(batch.doodles) + len(batch.tracings)]
            )
            known = len(self._doodle_prior)
            log_odds = (doodles[:, :known] + self._doodle_prior).log_softmax(dim=1)
            exact = -log_odds.gather(1, batch.doodles.to(DEVICE)[:, None]).sum()
            vague = -log_odds.nan_to_num(neginf=0) @ self._doodle_prior.softmax(dim=0)
            loss = (
                exact.lerp(vague.sum(), _SMOOTHING)
                + cross_entropy(tracings + self._tracing_prior, self._targets[chosen], reduction="sum")
                + _COLOUR_WEIGHT * (coloured - self._looks[shown]).square().sum()
                - scribbles[:, :known].log_softmax(dim=1).mean(dim=1).sum()
            ) / len(logits)
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(self.learnt.parameters(), 1)
            yield loss


def _in_colour(tracings: Sequence[Traced], side: int) -> torch.Tensor:
    pictures = np.empty((len(tracings), side, side, 3), np.uint8)
    for picture, tracing in zip(pictures, tracings, strict=True):
        picture[:] = np.asarray(tracing.in_colour().resize((side, side)))
    return torch.from_numpy(pictures).to(DEVICE).permute(0, 3, 1, 2)


@torch.no_grad()
def _teachers_looks(model: Any, pictures: torch.Tensor, width: int) -> torch.Tensor:
    looks = torch.empty(len(pictures), width, device=DEVICE)
    starts = range(0, len(pictures), _TEACHER_BATCH)
    for start in track(starts, "Looking at the pictures", console=CONSOLE, transient=True):
        part = slice(start, start + _TEACHER_BATCH)
        with fast_precision():
            looks[part] = model.visual(pixels_for(model, pictures[part]))
    return normalize(looks)


@torch.no_grad()
def _teachers_answers(
    model: Any, looks: torch.Tensor, tracings: Sequence[Traced], names: Names
) -> torch.Tensor:
    """A row of probabilities a picture, from its colours and from its name where it has one."""
    vectors = names.vectors.to(DEVICE)
    places = {text: place for place, text in enumerate(names.texts)}
    hints = looks * model.logit_scale.exp() * _TEACHER_SHARPNESS
    for hint, tracing in zip(hints, tracings, strict=True):
        if name := tracing.label or tracing.name:
            hint += _NAME_WEIGHT * vectors[places[name]]
    return torch.softmax(hints @ vectors.T, dim=1)


def names_to_rank(examples: Examples, things: Set[str]) -> list[str]:
    """The labels, then the pictures' own names and the shortest of `things`, which are the common ones."""
    shortest = sorted(things, key=lambda thing: (len(thing), thing))[:_OTHER_THINGS]
    others = {*shortest, *(tracing.name for tracing in examples.tracings if tracing.name)}
    return [*examples.labels, *sorted(others - {*examples.labels, *examples.left_out})]
