"""Fits how sure a trained guesser should be."""

from collections.abc import Sequence
from dataclasses import replace

import torch
from torch.nn.functional import cross_entropy

from emptyseat.data.dekalko.model_folder import Metadata
from emptyseat.models.dekalko.drawing import Strokes
from emptyseat.models.dekalko.guesser.guesser import Guesser

Labelled = Sequence[tuple[Strokes, str]]

_SLOPE_PENALTY = 4.0  # against the summed loss, so that a small set moves the slope little
_SCALE_PENALTY = 2.0


def calibrated(guesser: Guesser, metadata: Metadata, sets: Sequence[Labelled]) -> Metadata:
    """With a better `log_scale` and `scale_slope`. Each set is ranked among its own labels."""
    problems = [_problem(guesser, examples) for examples in sets if examples]
    before = torch.tensor([metadata.log_scale, *metadata.scale_slope])
    fitted = before.clone().requires_grad_()
    optimiser = torch.optim.LBFGS([fitted], max_iter=60, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        fitted.grad = None
        moved = (fitted - before).square()
        total = _SCALE_PENALTY * moved[0] + _SLOPE_PENALTY * moved[1:].sum()
        for embeddings, similarities, targets in problems:
            scales = (fitted[0] + embeddings @ fitted[1:]).exp()
            total = total + cross_entropy(scales[:, None] * similarities, targets, reduction="sum")
        torch.autograd.backward(total)
        return total

    optimiser.step(loss)  # type: ignore[no-untyped-call]
    log_scale, *slope = (round(value, 5) for value in fitted.tolist())
    return replace(metadata, log_scale=log_scale, scale_slope=slope)


def _problem(guesser: Guesser, examples: Labelled) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    labels = sorted({label for _, label in examples})
    embeddings = guesser.embed([strokes for strokes, _ in examples])
    targets = torch.tensor([labels.index(label) for _, label in examples])
    return torch.tensor(embeddings), torch.tensor(embeddings @ guesser.label_vectors(labels).T), targets
