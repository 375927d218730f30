"""The sketch CLIP's shape, its start from DINOv2, and a quicker way through its image tower."""

from typing import Any

import open_clip
import torch
from torch.nn import functional

from emptyseat.training.dekalko.teachers import SHAPES

SIZE = 112
CONFIG: dict[str, Any] = {
    "model_cfg": {
        "embed_dim": 96,
        "vision_cfg": {
            "image_size": SIZE,
            "patch_size": 14,
            "width": 384,
            "layers": 8,
            "ls_init_value": 1.0,
            "no_ln_pre": True,
        },
        "text_cfg": {"context_length": 16, "width": 96, "heads": 3, "layers": 2},
    },
    "preprocess_cfg": {"mean": [0.5] * 3, "std": [0.3] * 3, "resize_mode": "longest", "fill_color": 255},
}
_BLOCK_NAMES = {
    "ln_1": "norm1",
    "ln_2": "norm2",
    "attn.out_proj": "attention.output.dense",
    "mlp.c_fc": "mlp.fc1",
    "mlp.c_proj": "mlp.fc2",
}


def fresh_model() -> Any:
    """An image tower made of DINOv2's first blocks, and an untrained text tower."""
    from huggingface_hub import hf_hub_download
    from safetensors.torch import load_file

    model = open_clip.CLIP(**CONFIG["model_cfg"])
    source = load_file(hf_hub_download(SHAPES, "model.safetensors"))
    positions = source["embeddings.position_embeddings"][0]
    side = round((len(positions) - 1) ** 0.5)
    grid = positions[1:].T.reshape(1, -1, side, side)
    patches = functional.interpolate(grid, model.visual.grid_size, mode="bicubic")[0].flatten(1).T
    weights = {
        "class_embedding": source["embeddings.cls_token"].flatten(),
        # open_clip's patch layer has no bias, so it goes into the positions.
        "positional_embedding": torch.cat(
            [positions[:1], patches + source["embeddings.patch_embeddings.projection.bias"]]
        ),
        "conv1.weight": source["embeddings.patch_embeddings.projection.weight"],
        "proj": model.visual.proj,
    } | model.visual.ln_post.state_dict(prefix="ln_post.")
    for number in range(len(model.visual.transformer.resblocks)):
        ours, theirs = f"transformer.resblocks.{number}.", f"encoder.layer.{number}."
        for kind in ("weight", "bias"):
            parts = [
                source[f"{theirs}attention.attention.{part}.{kind}"] for part in ("query", "key", "value")
            ]
            weights[f"{ours}attn.in_proj_{kind}"] = torch.cat(parts)
            weights |= {f"{ours}{a}.{kind}": source[f"{theirs}{b}.{kind}"] for a, b in _BLOCK_NAMES.items()}
        weights |= {f"{ours}ls_{n}.gamma": source[f"{theirs}layer_scale{n}.lambda1"] for n in (1, 2)}
    model.visual.load_state_dict(weights)
    return model


def encode_busiest(tower: Any, pictures: torch.Tensor, kept: int) -> torch.Tensor:
    """Embeds grey pictures from their `kept` busiest patches. With all patches it equals `tower(...)`.

    Half of a drawing's patches are blank, so leaving them out halves the cost of training.
    """
    preprocessing = CONFIG["preprocess_cfg"]
    side = tower.conv1.kernel_size[0]
    grey = pictures.unfold(1, side, side).unfold(2, side, side).flatten(3).flatten(1, 2).float() / 255
    busyness = grey.std(dim=2) + 0.04 * torch.rand(grey.shape[:2])
    chosen = busyness.topk(min(kept, grey.shape[1])).indices
    patches = grey.gather(1, chosen[..., None].expand(-1, -1, grey.shape[2]))
    patches = (patches - preprocessing["mean"][0]) / preprocessing["std"][0]
    places = functional.embedding(chosen + 1, tower.positional_embedding)
    tokens = functional.linear(patches, tower.conv1.weight.sum(dim=1).flatten(1)) + places
    summary = (tower.class_embedding + tower.positional_embedding[0]).expand(len(tokens), 1, -1)
    tokens = torch.cat([summary, tokens], dim=1)
    *early, last = tower.transformer.resblocks
    for block in early:
        tokens = _through(block, tokens, outputs=tokens.shape[1])
    embeddings: torch.Tensor = tower.ln_post(_through(last, tokens, outputs=1)[:, 0]) @ tower.proj
    return embeddings


def _through(block: Any, tokens: torch.Tensor, outputs: int) -> torch.Tensor:
    """One block, for its first `outputs` tokens. Plain products beat fused attention's backward on a CPU."""
    attention = block.attn
    projected = functional.linear(block.ln_1(tokens), attention.in_proj_weight, attention.in_proj_bias)
    queries, keys, values = projected.unflatten(2, (3, attention.num_heads, -1)).permute(2, 0, 3, 1, 4)
    weights = (queries[:, :, :outputs] @ keys.mT * queries.shape[-1] ** -0.5).softmax(dim=-1)
    mixed = attention.out_proj((weights @ values).transpose(1, 2).flatten(2))
    tokens = torch.addcmul(tokens[:, :outputs], mixed, block.ls_1.gamma)
    return torch.addcmul(tokens, block.mlp(block.ln_2(tokens)), block.ls_2.gamma)
