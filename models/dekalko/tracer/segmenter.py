"""SAM 2.1 on ONNX Runtime: the masks of what lies under a point or in a box."""

import logging
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import onnxruntime

from emptyseat.data.files import cache_folder
from emptyseat.engine.yielding import give_way
from emptyseat.models.dekalko.guesser.guesser import Guesser
from emptyseat.models.dekalko.pixels import Field, Pixels

logger = logging.getLogger(__name__)

REPOSITORY, REVISION = "facebook/sam2.1-hiera-tiny", "de431c4043854a71d8101e17995dfe596bf101a5"
SIDE = 512
ENCODER, DECODER = "encoder.onnx", "decoder.onnx"
_POINT, _TOP_LEFT, _BOTTOM_RIGHT = 1, 2, 3

Place = tuple[float, float]  # x then y, as shares of the photo's width and height


def graphs_folder() -> Path:
    return cache_folder("segmenters") / "sam2-tiny-1"


@dataclass(frozen=True)
class Segment:
    logits: Field  # a square that covers the whole photo, above 0 on the segment
    overlap: float  # with the true mask, as the model expects it

    @property
    def quality(self) -> float:
        """From 0 to 2. A true border is sharp, so it hardly moves with the threshold."""
        return self.overlap + int(np.count_nonzero(self.logits > 1)) / max(
            1, int(np.count_nonzero(self.logits > -1))
        )

    def mask(self, size: tuple[int, int]) -> Pixels:
        return (cv2.resize(self.logits, size, interpolation=cv2.INTER_CUBIC) > 0) * np.uint8(255)


class Segments:
    """One photo, encoded once. Each question gets three answers, such as a sleeve, a shirt and a person."""

    def __init__(self, decoder: Any, features: Sequence[Field]) -> None:
        self._decoder = decoder
        self._features = dict(zip(("fine", "medium", "coarse"), features, strict=True))

    def at(self, point: Place) -> list[Segment]:
        return self._decode([point], [_POINT])

    def within(self, top_left: Place, bottom_right: Place) -> list[Segment]:
        return self._decode([top_left, bottom_right], [_TOP_LEFT, _BOTTOM_RIGHT])

    def _decode(self, places: Sequence[Place], kinds: list[int]) -> list[Segment]:
        give_way()
        prompt = {"points": np.array(places, np.float32) * SIDE, "kinds": np.array(kinds, np.int64)}
        masks, overlaps = self._decoder.run(None, self._features | prompt)
        return [Segment(mask, float(overlap)) for mask, overlap in zip(masks, overlaps, strict=True)]


class Segmenter:
    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        options.log_severity_level = 4
        self._encoder, self._decoder = (
            onnxruntime.InferenceSession(folder / graph, options, ["CPUExecutionProvider"])
            for graph in (ENCODER, DECODER)
        )

    def segments_of(self, rgb: Pixels) -> Segments:
        give_way()
        square = cv2.resize(rgb, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)
        return Segments(self._decoder, self._encoder.run(None, {"rgb": square}))


def segmenter_for(guesser: Guesser) -> Segmenter | None:
    """None beside a guesser that cannot tell its segments apart, or where it cannot be downloaded."""
    if not guesser.sees_photos:
        return None
    folder = graphs_folder()
    if not all((folder / graph).is_file() for graph in (ENCODER, DECODER)):
        shutil.rmtree(folder, ignore_errors=True)  # a cleaner may have taken one
        # In a process of its own, which takes torch with it when it ends.
        command = [sys.executable, "-P", "-m", f"{__package__}.segmenter_export"]
        export = subprocess.run(command, capture_output=True, text=True)
        if export.returncode:
            cause = export.stderr.strip().rpartition("\n")[2]
            logger.warning("Finding subjects without %s, and so less well. %s", REPOSITORY, cause)
            return None
    return Segmenter(folder)
