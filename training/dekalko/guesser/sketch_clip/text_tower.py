"""Teaches the text tower to give each caption its vector."""

from collections.abc import Sequence
from typing import Any

import open_clip
import torch
from rich.progress import track
from torch.nn.functional import embedding, normalize

from emptyseat.models.dekalko.guesser.prompts import plain_label
from emptyseat.training.dekalko.device import CONSOLE
from emptyseat.training.dekalko.guesser.sketch_clip.captions import Captions

_ROWS_A_GROUP = 96


@torch.no_grad()
def text_vectors(model: Any, texts: Sequence[str]) -> torch.Tensor:
    tokens = _tokens(model, texts)
    return _encode(model, tokens, model.token_embedding.weight[tokens])


def fit_text_tower(model: Any, groups: Sequence[Captions], steps: int, rate: float) -> None:
    """Each step takes as many captions from each group, so a small group is learnt the most exactly."""
    groups = [group for group in groups if group]
    tokens = _tokens(model, [text for group in groups for text in group])
    targets = torch.stack([vector for group in groups for vector in group.values()])
    spans = torch.split(torch.arange(len(tokens)), [len(group) for group in groups])
    # Only the tokens in use are optimised: most of the table is never touched.
    used, places = torch.unique(tokens, return_inverse=True)
    table = model.token_embedding.weight.detach()[used].requires_grad_()
    layers = [*model.transformer.parameters(), *model.ln_final.parameters()]
    layers += [model.positional_embedding, model.text_projection]
    optimiser = torch.optim.AdamW(
        [{"params": [table]}, {"params": layers}], betas=(0.9, 0.99), weight_decay=0, fused=True
    )
    pace = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, [3 * rate, rate], total_steps=steps, pct_start=0.1, cycle_momentum=False
    )
    for _ in track(range(steps), "Teaching the text tower", console=CONSOLE, transient=True):
        rows = torch.cat([span[torch.randint(len(span), (_ROWS_A_GROUP,))] for span in spans])
        optimiser.zero_grad()
        for part in rows[tokens[rows].argmax(dim=1).argsort()].chunk(3):  # short rows together, to pad less
            vectors = _encode(model, tokens[part], embedding(places[part], table))
            torch.autograd.backward((vectors - targets[part]).square().sum() / len(rows))
        optimiser.step()
        pace.step()
    model.token_embedding.weight.data[used] = table.detach()


def _tokens(model: Any, texts: Sequence[str]) -> torch.Tensor:
    tokens: torch.Tensor = open_clip.tokenize([plain_label(text) for text in texts], model.context_length)
    return tokens


def _encode(model: Any, tokens: torch.Tensor, vectors: torch.Tensor) -> torch.Tensor:
    """`model.encode_text`, without the padding that no row needs."""
    ends = tokens.argmax(dim=1)
    length = int(ends.max()) + 1
    states = vectors[:, :length] + model.positional_embedding[:length]
    states = model.transformer(states, attn_mask=model.attn_mask[:length, :length])
    return normalize(model.ln_final(states[torch.arange(len(ends)), ends]) @ model.text_projection)
