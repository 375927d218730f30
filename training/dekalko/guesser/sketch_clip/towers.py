"""The sketch CLIP's shape, and its start from a pretrained ResNet."""

from typing import Any

import open_clip
import timm

from emptyseat.training.dekalko.guesser.sketch_clip.teachers import SHAPES

SIZE = 96
CONFIG: dict[str, Any] = {
    "model_cfg": {
        "embed_dim": 128,
        "vision_cfg": {
            "image_size": SIZE,
            "timm_model_name": "resnet18",
            "timm_model_kwargs": {"layers": [1, 1, 2, 1]},
            "timm_pool": "avg",
            "timm_proj": "linear",
        },
        "text_cfg": {"context_length": 16, "width": 144, "heads": 3, "layers": 2},
    },
    "preprocess_cfg": {"mean": [1.0] * 3, "std": [0.3] * 3, "resize_mode": "longest", "fill_color": 255},
}


def fresh_model() -> Any:
    """An image tower made of five of ResNet-18's eight blocks, and an untrained text tower."""
    model = open_clip.CLIP(**CONFIG["model_cfg"])
    model.visual.preprocess_cfg = CONFIG["preprocess_cfg"]
    trunk, source = model.visual.trunk, timm.create_model(SHAPES, pretrained=True).state_dict()
    trunk.load_state_dict({name: source[name] for name in trunk.state_dict()})
    model.token_embedding.weight.data *= 0.25  # a token that is never trained should say little
    return model
