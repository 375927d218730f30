"""Runs any open_clip checkpoint through open_clip itself."""

from collections.abc import Sequence

import numpy as np
import torch

from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.guesser.checkpoints import Checkpoint, load_checkpoint, pixels_for, side_of
from emptyseat.models.dekalko.guesser.encoder import Encoder, Vectors, channels_first
from emptyseat.models.dekalko.guesser.sources import Source
from emptyseat.models.dekalko.ink.pen_path import Grid


class TorchEncoder(Encoder):
    def __init__(self, checkpoint: Checkpoint) -> None:
        super().__init__(checkpoint.source)
        self.checkpoint, self.model = checkpoint, checkpoint.model
        self.tokenizer = checkpoint.tokenizer
        self.fingerprint = self.source.towers_fingerprint or checkpoint.sha256
        self.side = side_of(self.model)
        self.width = self.pictures([np.zeros((self.side, self.side), np.uint8)]).shape[1]
        self.log_scale = float(self.model.logit_scale.item())

    def cuts_short(self, text: str) -> bool:
        return bool(torch.equal(*self.tokenizer([text, f"{text} more"])))

    @torch.no_grad()
    def pictures(self, pictures: Sequence[Grid]) -> Vectors:
        batch = torch.from_numpy(np.stack([channels_first(each) for each in pictures])).to(
            self.model.logit_scale.device
        )
        return np.asarray(self.model.encode_image(pixels_for(self.model, batch)).cpu().numpy(), np.float32)

    @torch.no_grad()
    def sentences(self, texts: Sequence[str]) -> Vectors:
        batch = self.tokenizer(list(texts)).to(self.model.logit_scale.device)
        return np.asarray(self.model.encode_text(batch).cpu().numpy(), np.float32)


def load_torch_encoder(source: Source, device: str = "cpu") -> TorchEncoder:
    checkpoint = load_checkpoint(source)
    checkpoint.adapt()
    try:
        checkpoint.model.to(device)
    except (AssertionError, ImportError, RuntimeError) as error:  # which one depends on torch's build
        raise InputError("bad_device", f"Cannot use the device {device}: {error}") from error
    return TorchEncoder(checkpoint)
