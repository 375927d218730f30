"""Low-rank adaptation (LoRA) of any tower, whatever layers it has."""

from typing import Any

import torch
from torch import nn

from emptyseat.models.dekalko.guesser.adapters import Adapter, by_weight, change_of


class LowRank(nn.Module):
    """Trainable changes to the weights of `model` under `prefix`. The model itself is left as it is.

    Matrices change by a product of rank `rank`, and small weights freely. They start from `earlier`.
    """

    def __init__(self, model: Any, prefix: str, rank: int, earlier: Adapter) -> None:
        super().__init__()
        self._tower = [model.get_submodule(prefix)]  # in a list, so that it is not part of the state
        self._prefix = prefix
        self._names: list[str] = []
        self.changes = nn.ModuleList()
        known = by_weight(earlier)
        for name, weight in self._tower[0].named_parameters():
            if "token_embedding" not in name:
                parts = known.get(f"{prefix}.{name}") or _no_change(weight, rank)
                self._names.append(name)
                self.changes.append(nn.ParameterDict(parts).to(weight.device))

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        tower = self._tower[0]
        weights = {}
        with torch.autocast(inputs.device.type, enabled=False):
            for name, parts in self._named_changes():
                base = tower.get_parameter(name).detach()
                weights[name] = base + change_of(parts).view_as(base)
        vectors: torch.Tensor = torch.func.functional_call(tower, weights, inputs)
        return vectors.float()

    def adapter(self) -> Adapter:
        return {
            f"{self._prefix}.{name}.{part}": tensor.detach().half().cpu()
            for name, parts in self._named_changes()
            for part, tensor in parts.items()
        }

    def _named_changes(self) -> list[tuple[str, Adapter]]:
        changes: Any = self.changes
        return [(name, dict(parts.items())) for name, parts in zip(self._names, changes, strict=True)]


def _no_change(weight: torch.Tensor, rank: int) -> Adapter:
    rows = len(weight) if weight.ndim else 1
    columns = weight.numel() // rows
    if min(rows, columns) <= 2 * rank:
        return {"delta": torch.zeros(weight.shape)}
    return {"up": torch.zeros(rows, rank), "down": torch.randn(rank, columns) / columns**0.5}
