"""What is fitted after training: how sure the guesser should be, and its layers' ranges for int8."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

import torch
from torch.nn.functional import cross_entropy, normalize

from emptyseat.models.dekalko.drawing import Strokes
from emptyseat.training.dekalko.examples import pictures_of
from emptyseat.training.dekalko.text_tower import text_vectors
from emptyseat.training.dekalko.towers import encode, encode_plainly

Labelled = Sequence[tuple[Strokes, str]]

_SLOPE_PENALTY = 4.0  # against the summed loss, so that a small set moves the slope little
_SCALE_PENALTY = 2.0
_KEPT_LAYER = re.compile(r"act1|layer\d\.\d+(\.(act1|bn2|downsample))?")


def calibrate(
    model: Any, sets: Sequence[Labelled], log_scale: float, slope: list[float]
) -> tuple[float, list[float]]:
    """A better `log_scale` and `slope` (see `Notes`). Each set is ranked among its own labels."""
    problems = [_problem(model, examples) for examples in sets if examples]
    if not problems:
        return log_scale, slope
    before = torch.tensor([log_scale, *slope])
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
    return fitted[0].item(), [round(value, 5) for value in fitted[1:].tolist()]


def _problem(model: Any, examples: Labelled) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    labels = sorted({label for _, label in examples})
    pictures = pictures_of(strokes for strokes, _ in examples)
    with torch.no_grad():
        parts = [encode(model.visual, part) for part in torch.split(pictures, 32)]
    embeddings = normalize(torch.cat(parts))
    targets = torch.tensor([labels.index(label) for _, label in examples])
    return embeddings, embeddings @ text_vectors(model, labels).T, targets


def layer_ranges(model: Any, pictures: torch.Tensor) -> dict[str, float]:
    """The largest value that comes out of each layer whose result the int8 path keeps."""
    ranges: dict[str, float] = {}

    def note(name: str, _layer: Any, _inputs: Any, output: torch.Tensor) -> None:
        ranges[name] = round(float(output.abs().max()), 3)

    layers = [
        (name, layer) for name, layer in model.visual.trunk.named_modules() if _KEPT_LAYER.fullmatch(name)
    ]
    hooks = [layer.register_forward_hook(partial(note, name)) for name, layer in layers]
    with torch.no_grad():
        encode_plainly(model.visual, pictures)
    for hook in hooks:
        hook.remove()
    return ranges
