"""SigLIP's text tower, run on a few of its 64 positions."""

from typing import Any

import torch
from torch import nn


class SparseTextTower(nn.Module):
    """The tower needs its padding, but most of it comes out the same whatever the text.

    So only the `positions` given are computed. The others take part with the keys and values that they have
    on average in `examples`, which are rows of tokens.
    """

    def __init__(self, tower: Any, examples: torch.Tensor) -> None:
        super().__init__()
        self.position_vectors = tower.positional_embedding
        self.head = nn.Sequential(tower.ln_final, tower.text_projection)
        self.blocks = nn.ModuleList()
        states = tower.token_embedding(examples) + self.position_vectors
        for block in tower.transformer.resblocks:
            self.blocks.append(_Block(block, states))
            states = block(states)

    def forward(self, places: torch.Tensor, rows: torch.Tensor, positions: torch.Tensor) -> Any:
        """`rows` are the token table's rows that are needed, and `places` has each token's place there."""
        states = rows[places] + self.position_vectors[positions]
        replaced = states.new_zeros(len(self.position_vectors)).index_fill(0, positions, -1e4)
        for block in self.blocks:
            states = block(states, replaced, only_last=block is self.blocks[-1])
        return self.head(states[:, -1])


class _Block(nn.Module):
    def __init__(self, block: Any, examples: torch.Tensor) -> None:
        super().__init__()
        self.block, width = block, examples.shape[-1]
        self.qkv = nn.Linear(width, 3 * width)
        self.qkv.weight, self.qkv.bias = block.attn.in_proj_weight, block.attn.in_proj_bias
        _, self.usual_keys, self.usual_values = (
            nn.Buffer(each.mean(dim=0)) for each in self._heads(examples)
        )

    def _heads(self, states: torch.Tensor) -> Any:
        """Queries, keys and values, each of shape (texts, heads, positions, width of a head)."""
        parts = self.qkv(self.block.ln_1(states)).unflatten(-1, (3, self.block.attn.num_heads, -1))
        return parts.permute(2, 0, 3, 1, 4).unbind()

    def forward(self, states: torch.Tensor, replaced: torch.Tensor, only_last: bool) -> Any:
        queries, keys, values = self._heads(states)
        if only_last:
            states, queries = states[:, -1:], queries[:, :, -1:]
        queries, usual = queries * queries.shape[-1] ** -0.5, len(replaced)
        # The constants are on the left, where the quantiser leaves them alone.
        scores = torch.cat([(self.usual_keys @ queries.mT).mT + replaced, queries @ keys.mT], dim=-1)
        weights = scores.softmax(dim=-1)
        seen = (self.usual_values.mT @ weights[..., :usual].mT).mT + weights[..., usual:] @ values
        states = states + self.block.attn.out_proj(seen.transpose(1, 2).flatten(2))
        return states + self.block.mlp(self.block.ln_2(states))
