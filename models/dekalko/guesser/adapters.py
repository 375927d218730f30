"""An adapter's tensors: for a weight `W` of the base, `W.up @ W.down` or `W.delta` is added to it."""

from collections.abc import Mapping
from typing import Any

import torch

from emptyseat.engine.errors import InputError

Adapter = dict[str, torch.Tensor]


def change_of(parts: Mapping[str, torch.Tensor]) -> torch.Tensor:
    return parts["delta"] if "delta" in parts else parts["up"] @ parts["down"]


def by_weight(adapter: Adapter) -> dict[str, Adapter]:
    weights: dict[str, Adapter] = {}
    for key, tensor in adapter.items():
        weight, _, part = key.rpartition(".")
        weights.setdefault(weight, {})[part] = tensor.float()
    return weights


@torch.no_grad()
def merge(model: Any, adapter: Adapter) -> None:
    for name, parts in by_weight(adapter).items():
        try:
            weight = model.get_parameter(name)
            weight += change_of(parts).view_as(weight).to(weight.device)
        except (AttributeError, KeyError, RuntimeError) as error:
            raise InputError("bad_model", f"The adapter does not fit its base, at {name}.") from error
