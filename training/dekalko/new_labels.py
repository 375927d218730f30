"""Where a fine-tuning run's labels start."""

from collections import defaultdict
from typing import Any

import torch
from torch.nn.functional import normalize

from emptyseat.data.dekalko.vocabulary import find
from emptyseat.models.dekalko.drawing import Strokes
from emptyseat.training.dekalko.examples import Examples, pictures_of
from emptyseat.training.dekalko.text_tower import text_vectors
from emptyseat.training.dekalko.towers import encode

_DRAWINGS_A_LABEL = 8


@torch.no_grad()
def placed_labels(model: Any, examples: Examples) -> torch.Tensor:
    """A vector a label. A name outside the vocabulary may mean nothing, so its drawings place it too."""
    vectors = text_vectors(model, examples.labels)
    known = {label: find(label) is not None for label in examples.labels}
    everyday = vectors[list(known.values())]
    drawings: defaultdict[str, list[Strokes]] = defaultdict(list)
    for doodle in examples.doodles:
        if not known[doodle.label] and len(drawings[doodle.label]) < _DRAWINGS_A_LABEL:
            drawings[doodle.label].append(doodle.strokes)
    for label, drawn in drawings.items():
        embeddings = normalize(encode(model.visual, pictures_of(drawn)))
        taken_for = (model.logit_scale.exp() * embeddings @ everyday.T).softmax(dim=1).mean(dim=0)
        number = examples.labels.index(label)
        vectors[number] = normalize(vectors[number] / 4 + normalize(taken_for @ everyday, dim=0), dim=0)
    return vectors
