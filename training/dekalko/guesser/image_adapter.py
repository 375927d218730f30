"""Adapts a pretrained CLIP's image tower to drawings, against its own frozen label vectors."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
import torch
from safetensors.torch import save
from torch import nn
from torch.nn.functional import cross_entropy, normalize

from emptyseat.data.dekalko.model_folder import ADAPTER, Metadata
from emptyseat.data.files import write_file
from emptyseat.models.dekalko.guesser.adapters import Adapter
from emptyseat.models.dekalko.guesser.checkpoints import load_checkpoint, pixels_for, side_of
from emptyseat.models.dekalko.guesser.label_vectors import LabelVectors
from emptyseat.models.dekalko.guesser.onnx_encoder import load_onnx_encoder
from emptyseat.models.dekalko.guesser.sources import Source
from emptyseat.models.dekalko.guesser.torch_encoder import TorchEncoder
from emptyseat.models.dekalko.raster import lines_on_white
from emptyseat.training.dekalko.datasets.examples import Examples
from emptyseat.training.dekalko.datasets.traced import Traced
from emptyseat.training.dekalko.device import CONSOLE, DEVICE, fast_precision
from emptyseat.training.dekalko.guesser.loop import Job, Schedule, Training
from emptyseat.training.dekalko.guesser.low_rank import LowRank

_RANK = 32
_RATE_SHARE = 0.1  # of the schedule's rate, which suits a sketch CLIP
_TRACING_SHARE = 0.66
_COLOUR_SHARE, _COLOUR_WEIGHT = 0.04, 20  # of a batch, added to it
_MOST_IN_COLOUR, _COLOUR_BATCH = 256, 32


def train_image_adapter(start: Source, examples: Examples, job: Job) -> Metadata:
    """Every tracing has a name. The adapter that it writes holds whatever the start's own adapter held."""
    checkpoint = load_checkpoint(start)
    model = checkpoint.model.to(DEVICE)
    encoder = load_onnx_encoder(start, threads=1) if start.has_fast_form else TorchEncoder(checkpoint)
    with CONSOLE.status(f"Embedding {len(examples.names):,} names"):
        vectors = torch.from_numpy(LabelVectors(encoder).matrix(examples.names))
    training = ImageAdapterTraining(model, checkpoint.adapter, vectors, examples, job.schedule, start.pen)
    training.run("Training the adapter", job)
    write_file(job.out / ADAPTER, save(training.tower.adapter()))
    metadata = start.metadata or checkpoint.first_metadata(vectors.shape[1])
    return training.recorded_in(metadata)


class ImageAdapterTraining(Training):
    """A drawing learns its name, among those that its kind has. `vectors` are of `Examples.names`.

    A few pictures also go in as they are and must keep the base's embedding, so that it still sees photos.
    """

    def __init__(
        self,
        model: Any,
        earlier: Adapter,
        vectors: torch.Tensor,
        examples: Examples,
        schedule: Schedule,
        pen: int | None,
    ) -> None:
        self._render = partial(lines_on_white, size=side_of(model), pen=pen)
        self.model, self.examples = model.to(DEVICE).eval(), examples
        self._colours = _in_colour(examples.tracings, side_of(model))
        with torch.no_grad(), fast_precision():
            starts = range(0, len(self._colours), _COLOUR_BATCH)
            parts = [self._colours[start : start + _COLOUR_BATCH] for start in starts]
            looks = [model.visual(pixels_for(model, part)).float() for part in parts]
        self._vectors = vectors.to(DEVICE)
        self._looks = normalize(torch.cat([self._vectors[:0], *looks]))
        self.tower = LowRank(model, "visual", _RANK, earlier)
        self.log_scale = nn.Parameter(model.logit_scale.detach().clone())
        places = {name: place for place, name in enumerate(examples.names)}
        self._names = torch.tensor([places[str(t.title)] for t in examples.tracings], dtype=torch.int64)
        # Added to the logits in training, priors spare the tower from learning which names had examples.
        counts = torch.zeros(2, len(places))
        counts[0, : len(examples.labels)] = examples.doodle_counts
        counts[1].index_add_(0, self._names, torch.tensor(examples.tracing_odds, dtype=torch.float32))
        self._priors = counts.log().to(DEVICE)
        learnt = nn.ModuleList([self.tower, nn.ParameterList([self.log_scale])])
        rate = schedule.rate * _RATE_SHARE
        optimiser = torch.optim.AdamW(learnt.parameters(), rate, (0.9, 0.98), weight_decay=0.05)
        super().__init__(learnt, [optimiser], schedule)

    def losses(self) -> Iterator[torch.Tensor]:
        size, seed = self.schedule.batch, self.schedule.seed
        coloured_count = round(size * _COLOUR_SHARE) if len(self._colours) else 0
        for batch in self.examples.batches(size, self._render, seed, self.step, _TRACING_SHARE):
            shown = (self.step * coloured_count + torch.arange(coloured_count)) % max(len(self._colours), 1)
            drawings = batch.pictures.to(DEVICE)[:, None].expand(-1, 3, -1, -1)
            with fast_precision():
                embeddings = self.tower(pixels_for(self.model, torch.cat([drawings, self._colours[shown]])))
            drawn, coloured = normalize(embeddings).tensor_split([len(drawings)])
            targets = torch.cat([batch.doodles, self._names[batch.tracings]]).to(DEVICE)
            logits = self.log_scale.exp() * drawn @ self._vectors.T
            named, scribbles = logits.tensor_split([len(targets)])
            priors = self._priors[(torch.arange(len(targets)) >= len(batch.doodles)).long()]
            loss = (
                cross_entropy(named + priors, targets, reduction="sum")
                + _COLOUR_WEIGHT * (coloured - self._looks[shown]).square().sum()
                - scribbles[:, : len(self.examples.labels)].log_softmax(dim=1).mean(dim=1).sum()
            ) / len(logits)
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(self.learnt.parameters(), 1)
            yield loss


def _in_colour(tracings: Sequence[Traced], side: int) -> torch.Tensor:
    sample = tracings[:: len(tracings) // _MOST_IN_COLOUR + 1]
    pictures = np.empty((len(sample), side, side, 3), np.uint8)
    for picture, tracing in zip(pictures, sample, strict=True):
        picture[:] = np.asarray(tracing.in_colour().resize((side, side)))
    return torch.from_numpy(pictures).to(DEVICE).permute(0, 3, 1, 2)
