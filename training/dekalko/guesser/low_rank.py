"""Low-rank adaptation (LoRA) of any tower, whatever layers it has."""

from contextlib import ExitStack
from functools import partial
from typing import Any

import torch
from torch import nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import linear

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
        tower, weights = self._tower[0], {}
        with ExitStack() as stack:
            for name, parts in self._named_changes():
                layer = tower.get_submodule(name.rpartition(".")[0])
                if type(layer) is nn.Linear and "up" in parts:
                    # Beside the layer, the change needs no gradient of the whole matrix.
                    stack.enter_context(layer.register_forward_hook(partial(_with_change, parts)))
                else:
                    with torch.autocast(inputs.device.type, enabled=False):
                        base = tower.get_parameter(name).detach()
                        weights[name] = base + change_of(parts).view_as(base)
            if inputs.device.type == "cpu":  # where the fused kernel's backward pass is slow
                stack.enter_context(sdpa_kernel(SDPBackend.MATH))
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


def _with_change(parts: Adapter, _: nn.Module, inputs: tuple[torch.Tensor], output: torch.Tensor) -> Any:
    return output + linear(linear(inputs[0], parts["down"]), parts["up"])


def _no_change(weight: torch.Tensor, rank: int) -> Adapter:
    rows = len(weight) if weight.ndim else 1
    columns = weight.numel() // rows
    if min(rows, columns) <= 2 * rank:
        return {"delta": torch.zeros(weight.shape)}
    return {"up": torch.zeros(rows, rank), "down": torch.randn(rank, columns) / columns**0.5}
