"""The no-additions rule: which strokes follow nothing on the photo?"""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from emptyseat.engine.dekalko.moves import SHEET, Tracing
from emptyseat.engine.versions import check_version
from emptyseat.models.dekalko.additions.stroke_evidence import Backdrop, Evidence
from emptyseat.models.dekalko.drawing import Strokes
from emptyseat.models.dekalko.polylines import runs

FORMAT_VERSION = 1


@dataclass(frozen=True)
class StrokeJudge:
    """A network of one hidden layer, from a stroke's evidence to the log-odds that it was added."""

    hidden: NDArray[np.float64]  # the last row is the bias
    output: NDArray[np.float64]  # the last entry is the bias
    threshold: float

    def suspicion(self, evidence: Evidence) -> NDArray[np.float64]:
        hidden = np.maximum(evidence @ self.hidden[:-1] + self.hidden[-1], 0)
        return np.asarray(hidden @ self.output[:-1] + self.output[-1])

    def added(self, backdrop: Backdrop, strokes: Strokes) -> list[int]:
        """It takes one plainly added stroke to accuse, and then the doubtful ones drawn with it go too."""
        judged = [number for number, stroke in enumerate(strokes) if not backdrop.is_speck(stroke)]
        if not judged:
            return []
        suspicion = self.suspicion(backdrop.evidence([strokes[number] for number in judged]))
        return [
            number
            for start, end in runs(suspicion > min(0, self.threshold))
            if suspicion[start:end].max() > self.threshold
            for number in judged[start:end]
        ]

    def to_json(self) -> str:
        weights = {"hidden": self.hidden.round(4).tolist(), "output": self.output.round(4).tolist()}
        return (
            json.dumps({"version": FORMAT_VERSION, "threshold": round(self.threshold, 3), **weights}) + "\n"
        )


@cache
def shipped_judge() -> StrokeJudge:
    fields = json.loads((files("emptyseat.data.dekalko") / "subject" / "stroke_judge.json").read_bytes())
    check_version("The stroke judge", fields["version"], FORMAT_VERSION)
    return StrokeJudge(np.array(fields["hidden"]), np.array(fields["output"]), fields["threshold"])


def added_strokes(image: Image.Image, strokes: Strokes) -> list[int]:
    """The indices of the strokes, given in the photo's pixels, that follow nothing on it."""
    return shipped_judge().added(Backdrop(image), strokes) if strokes else []


def added_on_sheet(image: Image.Image, tracing: Tracing) -> tuple[int, ...]:
    """The same, for a move's tracing, which is in sheet units."""
    scale = np.float32(max(image.size) / SHEET)
    return tuple(added_strokes(image, [np.array(stroke, np.float32).T * scale for stroke in tracing]))
