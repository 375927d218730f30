"""Checkpoints of SigLIP 2's build, small enough to make in a test."""

import json
import string

import open_clip
import torch
from safetensors.torch import save_file, save_model
from tokenizers import Tokenizer, models, processors
from transformers import PreTrainedTokenizerFast

from emptyseat.data.dekalko.model_folder import ADAPTER, CONFIG, WEIGHTS, Base, Metadata, write_metadata
from emptyseat.models.dekalko.guesser.checkpoints import load_checkpoint
from emptyseat.models.dekalko.guesser.sources import find_source

_TOKENS = ["<pad>", "<eos>", "<unk>", " ", *string.ascii_lowercase]
_SHAPE = {
    "embed_dim": 64,
    "vision_cfg": {
        "image_size": 64,
        "timm_model_name": "test_vit",
        "timm_pool": "map",
        "timm_proj": "none",
    },
    "text_cfg": {
        "context_length": 32,
        "vocab_size": len(_TOKENS),
        "hf_tokenizer_name": "nobody/nothing",
        "width": 32,
        "heads": 2,
        "layers": 2,
        "no_causal_mask": True,
        "proj_bias": True,
        "pool_type": "last",
    },
}


def tiny_siglip(folder, seed=0):
    """Someone else's checkpoint, with a Hugging Face tokenizer and, like SigLIP 2, no config.json."""
    torch.manual_seed(seed)
    folder.mkdir(parents=True)
    save_model(open_clip.CustomTextCLIP(**_SHAPE), folder / WEIGHTS)
    (folder / CONFIG).write_text(json.dumps({"model_cfg": _SHAPE | {"custom_text": True}}))
    tokenizer = Tokenizer(models.BPE({token: n for n, token in enumerate(_TOKENS)}, [], unk_token="<unk>"))
    tokenizer.post_processor = processors.TemplateProcessing("$A <eos>", special_tokens=[("<eos>", 1)])
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="<pad>").save_pretrained(folder)
    return folder


def tiny_large(folder, base):
    """A folder like that of `large`: an adapter, a smaller picture and a text tower that skips padding."""
    checkpoint = load_checkpoint(find_source(base))
    folder.mkdir(parents=True)
    change = {"up": torch.randn(192, 2), "down": torch.randn(2, 64) / 8}
    adapter = {f"visual.trunk.blocks.0.attn.qkv.weight.{part}": tensor for part, tensor in change.items()}
    save_file(adapter | {"visual.trunk.norm.bias.delta": torch.randn(64)}, folder / ADAPTER)
    base = Base(str(base), checkpoint.sha256, side=48, pen=4, live_padding=[30, 28, 26])
    write_metadata(folder, Metadata(3.0, [0.0] * 64, [], base))
    return folder
