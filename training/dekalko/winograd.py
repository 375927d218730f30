"""The image tower by Winograd's convolution, which torch lacks on processors.

It trains about twice as fast in float32. Maps are laid out as (height, width, picture, channel), which makes
every step a plain matrix product.
"""

import functools
from typing import Any

import torch
from torch.nn.functional import batch_norm, pad

_POINTS = (0, 1, -1, 2, -2, 0.5, -0.5)  # where the polynomials are evaluated; more would lose precision
_WIDEST_TILE = len(_POINTS) - 1


def features(trunk: Any, pictures: torch.Tensor) -> torch.Tensor:
    """What a timm ResNet gives for square grey pictures (n, side, side) whose side is a multiple of 32."""
    patches = pad(pictures, [3] * 4).permute(1, 2, 0).unfold(0, 7, 2).unfold(1, 7, 2).flatten(3)
    maps = _normed(trunk.bn1, patches @ trunk.conv1.weight.sum(dim=1).flatten(1).T)
    pooled = trunk.maxpool(maps.view(1, *patches.shape[:2], -1).permute(0, 3, 1, 2))
    maps = pooled.permute(0, 2, 3, 1)[0].unflatten(2, (len(pictures), -1)).relu()
    for block in (*trunk.layer1, *trunk.layer2, *trunk.layer3, *trunk.layer4):
        shape = _shape_after(block.conv1, maps)
        inner = _normed(block.bn1, _convolved(block.conv1, maps)).relu_().view(shape)
        inner = _normed(block.bn2, _convolved(block.conv2, inner))
        if block.downsample is not None:
            maps = _normed(block.downsample[1], maps[::2, ::2] @ block.downsample[0].weight.flatten(1).T)
        maps = inner.add_(maps.view_as(inner)).relu_().view(shape)
    return maps.mean(dim=(0, 1))


def _shape_after(layer: Any, maps: torch.Tensor) -> tuple[int, ...]:
    side = len(maps) // layer.stride[0]
    return (side, side, maps.shape[2], layer.out_channels)


def _normed(norm: Any, maps: torch.Tensor) -> torch.Tensor:
    statistics = (norm.running_mean, norm.running_var)
    return batch_norm(maps.flatten(0, -2), *statistics, norm.weight, norm.bias, norm.training)


def _convolved(layer: Any, maps: torch.Tensor) -> torch.Tensor:
    side, channels = len(maps), layer.in_channels
    into, taps, back = _transforms(side, layer.stride[0])
    points, tiles = len(taps), len(into) // len(taps)
    filters = torch.kron(taps, taps) @ layer.weight.permute(2, 3, 1, 0).reshape(9, -1)
    filters = filters.view(points, 1, points, channels, -1).expand(-1, tiles, -1, -1, -1).flatten(0, 2)
    spread = (into @ maps.view(side, -1)).view(len(into), side, -1)
    spread = torch.bmm(into.expand(len(into), -1, -1), spread)
    products = torch.bmm(spread.view(len(filters), -1, channels), filters)
    gathered = torch.bmm(back.expand(len(into), -1, -1), products.view(len(into), len(into), -1))
    return (back @ gathered.flatten(1)).view(_shape_after(layer, maps))


@functools.cache
def _transforms(side: int, stride: int) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    """Matrices such that `back @ (taps @ filter * (into @ row))` convolves a row, padded, tile by tile."""
    outputs = side // stride
    tile = max(size for size in range(1, _WIDEST_TILE + 1) if outputs % size == 0)
    padded = torch.eye(side + 2, dtype=torch.float64)[:, 1:-1]
    into, taps, back = [], [], []
    for phase in range(stride):  # with a stride, even and odd pixels each meet their own taps
        own_taps = torch.eye(3, dtype=torch.float64)[phase::stride]
        points = tile + len(own_taps) - 1
        windows = padded[phase::stride].unfold(0, points, tile)[: outputs // tile]
        into.append(torch.einsum("qp,tsq->pts", _powers(points, points).inverse(), windows).flatten(0, 1))
        taps.append(_powers(points, len(own_taps)) @ own_taps)
        each_tile = torch.einsum("tu,po->topu", torch.eye(outputs // tile), _powers(points, tile))
        back.append(each_tile.reshape(outputs, -1))
    return torch.cat(into).float(), torch.cat(taps).float(), torch.cat(back, dim=1).float()


def _powers(points: int, terms: int) -> torch.Tensor:
    """Takes a polynomial's terms to its values at the points, of which the last is infinity."""
    finite = torch.tensor(_POINTS[: points - 1], dtype=torch.float64)[:, None] ** torch.arange(terms)
    return torch.cat([finite, torch.eye(terms, dtype=torch.float64)[-1:]])
