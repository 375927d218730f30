"""Fine-tuning on a few labels: only their vectors move, since a tower would forget all the rest."""

from collections import defaultdict
from itertools import cycle, islice

import numpy as np
import torch
from rich.progress import track
from torch.nn.functional import cross_entropy, normalize, softplus

from emptyseat.models.dekalko.drawing import Strokes
from emptyseat.models.dekalko.guesser.encoder import Vectors
from emptyseat.models.dekalko.guesser.guesser import Guesser
from emptyseat.models.dekalko.guesser.prompts import plain_label
from emptyseat.training.dekalko.datasets.examples import Examples
from emptyseat.training.dekalko.device import CONSOLE
from emptyseat.training.dekalko.simulation.augment import varied_doodle

_FEWEST_A_LABEL, _MOST_A_LABEL = 16, 200
_STAND_INS_A_LABEL = 4
_CAUTION = 3.0  # how much more it matters not to take another thing's drawing than to win one's own
_LEAST_RIDGE, _RIDGE = 0.5, 150


def tuned_labels(guesser: Guesser, examples: Examples, seed: int) -> dict[str, Vectors]:
    """A vector for each label that has examples, which wins them from the other labels."""
    rng = np.random.default_rng(seed)
    drawings = _by_label(examples, rng)
    groups = [
        torch.tensor(guesser.embed(each))
        for each in track(drawings.values(), "Looking at the drawings", console=CONSOLE, transient=True)
    ]
    own = torch.tensor(guesser.label_vectors(list(drawings)))
    others = torch.tensor(
        guesser.label_vectors([label for label in examples.labels if label not in drawings])
    )
    drawn, stand_ins = torch.cat(groups), _stand_ins(groups, others)
    targets = torch.arange(len(groups)).repeat_interleave(torch.tensor([len(group) for group in groups]))
    drawn, stand_ins = (each * torch.tensor(guesser.scales(each.numpy())) for each in (drawn, stand_ins))
    rivals, rightful = ((each @ others.T).logsumexp(dim=1, keepdim=True) for each in (drawn, stand_ins))
    # What a known label would win by moving far, it would take from its look-alikes.
    chances = torch.hstack([drawn @ own.T, rivals]).softmax(dim=1)[torch.arange(len(drawn)), targets]
    known = torch.stack([chances[targets == number].mean() for number in range(len(groups))])
    ridges = _LEAST_RIDGE + _RIDGE * known
    scale = drawn.norm(dim=1).mean()
    moves = torch.zeros_like(own, requires_grad=True)  # in logits, so that one ridge suits every model
    optimiser = torch.optim.LBFGS([moves], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        moves.grad = None
        vectors = own + moves / scale
        missed = cross_entropy(torch.hstack([drawn @ vectors.T, rivals]), targets)
        taken = softplus((stand_ins @ vectors.T).logsumexp(dim=1, keepdim=True) - rightful).mean()
        total: torch.Tensor = (
            missed + _CAUTION * taken + ridges @ moves.square().sum(dim=1) / len(drawn) / scale
        )
        torch.autograd.backward(total)
        return total

    optimiser.step(loss)  # type: ignore[no-untyped-call]
    return dict(zip(map(plain_label, drawings), (own + moves / scale).detach().numpy(), strict=True))


def _by_label(examples: Examples, rng: np.random.Generator) -> dict[str, list[Strokes]]:
    """As many drawings as a vector has use for. Bent copies make up for too few."""
    by_label: defaultdict[str, list[Strokes]] = defaultdict(list)
    for doodle in examples.doodles:
        by_label[doodle.label].append(doodle.strokes)
    for tracing in examples.tracings:
        if tracing.label:
            by_label[tracing.label].append(tracing.contours.plain())
    for drawings in by_label.values():
        drawings[:] = [drawings[number] for number in rng.permutation(len(drawings))[:_MOST_A_LABEL]]
        copies = islice(cycle(drawings), max(0, _FEWEST_A_LABEL - len(drawings)))
        drawings += [varied_doodle(drawing, rng) for drawing in copies]
    return dict(sorted(by_label.items()))


def _stand_ins(groups: list[torch.Tensor], others: torch.Tensor) -> torch.Tensor:
    """Made-up embeddings for the labels with no drawing here: the user's style, with that label's meaning."""
    drawn = torch.cat(groups)
    styles = torch.cat([group - group.mean(dim=0) for group in groups]) + drawn.mean(dim=0)
    meanings = normalize(others - others.mean(dim=0))
    # Each shows its label as clearly as the real drawings show their likeliest one.
    clarity = (drawn @ meanings.T).max(dim=1).values.mean()
    meanings = meanings.repeat(_STAND_INS_A_LABEL, 1)
    styles = styles[torch.randint(len(styles), [len(meanings)])]
    return normalize(styles + (clarity - (styles * meanings).sum(dim=1, keepdim=True)) * meanings)
