"""The Muon optimiser (Jordan and others, 2024) for convolution filters.

torch's own works in bfloat16, which many processors can only emulate, a hundred times slower.
"""

from collections.abc import Iterable
from typing import Any

import torch

_MOMENTUM = 0.9
_ROUNDS = 4
_POLYNOMIAL = (3.4445, -4.775, 2.0315)
_ROWS_AT_ONCE = 256  # the cost grows with their square


class Muon(torch.optim.Optimizer):
    """Moves each layer's filters by the share `lr` of their size, equally in all directions.

    Batch norm makes that size meaningless, so it is held: the rate then stays a true share.
    """

    def __init__(self, filters: Iterable[torch.Tensor], rate: float) -> None:
        super().__init__(filters, {"lr": rate})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        (group,) = self.param_groups
        for weight in group["params"]:
            matrix, gradient = (part.permute(0, 2, 3, 1).flatten(1) for part in (weight, weight.grad))
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(matrix))
            ahead = gradient.lerp(momentum.lerp_(gradient, 1 - _MOMENTUM), _MOMENTUM)
            move = torch.cat([_whitened(rows) for rows in ahead.split(_ROWS_AT_ONCE)])
            size = matrix.norm()
            moved = matrix.add(move, alpha=-group["lr"] * float(size) / min(matrix.shape) ** 0.5)
            weight.permute(0, 2, 3, 1).copy_(
                (moved * (size / moved.norm())).unflatten(1, (*weight.shape[2:], -1))
            )


def _whitened(rows: torch.Tensor) -> torch.Tensor:
    """Brings the singular values near 1, by Newton and Schulz's iteration on the small Gram matrix."""
    if len(rows) > rows.shape[1]:
        return _whitened(rows.T).T
    rows = rows / rows.norm().clamp(min=1e-12)
    gram, identity = rows @ rows.T, torch.eye(len(rows))
    constant, linear, square = _POLYNOMIAL
    total = identity
    for _ in range(_ROUNDS):
        factor = constant * identity + linear * gram + square * gram @ gram
        total, gram = factor @ total, factor @ gram @ factor
    return total @ rows
