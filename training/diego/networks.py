"""The tagger and the parser's network in torch, for training. The checker runs the same sums in NumPy."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from emptyseat.engine.diego.notation import LOCALES
from emptyseat.models.diego.reader import parser
from emptyseat.models.diego.reader.operations import ACTIONS
from emptyseat.models.diego.reader.pieces import COPIED_KINDS, features, shape
from emptyseat.models.diego.reader.stack import PLACES_SEEN, Sight
from emptyseat.models.diego.reader.tagger import BUCKETS, DILATIONS, EMBEDDING, WIDTH, setting_of
from emptyseat.models.diego.reader.tags import COPY_TAGS, TAG_INDEX, TAGS
from emptyseat.training.diego.examples import TaggedCard

_ACTION_INDEX = {action: index for index, action in enumerate(ACTIONS)}


class Batch(NamedTuple):
    """Cards laid end to end, with no padding. Each distinct piece is spelled out once, in `bags`."""

    bags: Tensor
    bag_starts: Tensor
    bag_of_piece: Tensor
    settings: Tensor
    pieces_before: Tensor
    pieces_after: Tensor
    copied: Tensor
    tags: Tensor


def batch_of(cards: Sequence[TaggedCard]) -> Batch:
    shapes: dict[str, int] = {}
    rows = [
        (
            shapes.setdefault(shape(piece), len(shapes)),
            setting_of(piece, card.locale),
            at,
            len(card.pieces) - 1 - at,
            piece.kind in COPIED_KINDS,
            TAG_INDEX[tag],
        )
        for card in cards
        for at, (piece, tag) in enumerate(zip(card.pieces, card.tags, strict=True))
    ]
    return Batch(
        *_end_to_end([features(shown, BUCKETS) for shown in shapes]), *torch.tensor(rows).T.contiguous()
    )


def _end_to_end(bags: Sequence[Sequence[int]]) -> tuple[Tensor, Tensor]:
    """As `nn.EmbeddingBag` takes them: all the rows, and where each bag starts."""
    return torch.tensor([row for bag in bags for row in bag]), torch.tensor(
        [0, *accumulate(map(len, bags[:-1]))]
    )


class TaggerNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.characters = nn.EmbeddingBag(BUCKETS, EMBEDDING, mode="sum")
        self.setting = nn.Embedding(2 * len(LOCALES), WIDTH)
        self.widen = nn.Linear(EMBEDDING, 2 * WIDTH)
        self.narrow = nn.Linear(2 * WIDTH, WIDTH)
        self.context = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in DILATIONS)
        self.out = nn.Linear(WIDTH, len(TAGS))
        nn.init.normal_(self.characters.weight, std=0.1)
        nn.init.normal_(self.setting.weight, std=0.1)
        is_copy_tag = torch.arange(len(TAGS)) < len(COPY_TAGS)
        self._barred = torch.stack([is_copy_tag, ~is_copy_tag]) * -1e4

    def forward(self, batch: Batch) -> Tensor:
        spelled = _unit_scale(self.characters(batch.bags, batch.bag_starts))
        state = self.narrow(self.widen(spelled).relu()).index_select(0, batch.bag_of_piece)
        state = state + self.setting(batch.settings)
        for layer, step in zip(self.context, DILATIONS, strict=True):
            seen = _unit_scale(state)
            before = seen.roll(step, 0) * (batch.pieces_before >= step)[:, None]
            after = seen.roll(-step, 0) * (batch.pieces_after >= step)[:, None]
            state = state + layer(torch.cat([before, seen, after], dim=1)).relu()
        scores: Tensor = self.out(state) + self._barred[batch.copied]
        return scores


def _unit_scale(rows: Tensor) -> Tensor:
    return functional.rms_norm(rows, rows.shape[1:], eps=1e-5)


class ParserNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.traits = nn.EmbeddingBag(parser.BUCKETS, parser.EMBEDDING, mode="sum")
        sizes = (PLACES_SEEN * parser.EMBEDDING, *parser.HIDDEN, len(ACTIONS))
        self.layers = nn.ModuleList(nn.Linear(*size) for size in pairwise(sizes))
        nn.init.normal_(self.traits.weight, std=0.25)

    def forward(self, sights: Sequence[Sight]) -> Tensor:
        distinct: dict[str, int] = {}
        places = np.array(
            [distinct.setdefault(traits, len(distinct)) for sight in sights for traits in sight]
        )
        embedded = self.traits(*_end_to_end(list(map(parser.hashed, distinct))))
        state: Tensor = embedded.index_select(0, torch.from_numpy(places)).view(len(sights), -1)
        for index, layer in enumerate(self.layers):
            state = layer(state.relu() if index else state)
        return state

    def loss(self, steps: Sequence[tuple[Sight, str]]) -> Tensor:
        actions = torch.tensor([_ACTION_INDEX[action] for _, action in steps])
        return functional.cross_entropy(self([sight for sight, _ in steps]), actions)
