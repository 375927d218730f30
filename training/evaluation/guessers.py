"""Any Dekalko model as a candidate: an open_clip checkpoint, or the user's own function."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from emptyseat.data.dekalko import seen
from emptyseat.models.dekalko.drawing import Drawing
from emptyseat.models.dekalko.guesser.plugin import plugin_probabilities
from emptyseat.models.dekalko.guesser.sources import LARGE, SHIPPED, names_a_function
from emptyseat.models.plugins import load_plugin
from emptyseat.training.evaluation.clip_model import ClipModel, ClipOptions
from emptyseat.training.evaluation.label_sets import LabelSet
from emptyseat.training.evaluation.runner import Candidate
from emptyseat.training.evaluation.tally import Outcome


@dataclass(frozen=True)
class Question:
    drawing: Drawing
    label: int  # its place in the label set
    where: str


def guesser_candidate(name: str, labels: LabelSet) -> Candidate[Question]:
    probabilities: Callable[[list[Drawing], list[str]], NDArray[Any]]
    if names_a_function(name):
        plugin = load_plugin(name)
        probabilities, sha256, folder = partial(plugin_probabilities, plugin), plugin.sha256, None
    else:
        clip = ClipModel(name, ClipOptions())
        sha256, folder = clip.guesser.fingerprint, clip.guesser.encoder.source.folder

        def probabilities(drawings: list[Drawing], labels: list[str]) -> NDArray[Any]:
            return clip.probabilities(drawings, labels, cached=len(drawings) > 1)  # one alone is being timed

    def judge(questions: Sequence[Question]) -> list[Outcome]:
        table = probabilities([question.drawing for question in questions], labels.texts)
        return [_outcome(row, each.label, labels.names) for row, each in zip(table, questions, strict=True)]

    return Candidate(name, sha256, judge, partial(_was_trained_on, folder, name in (LARGE, SHIPPED)))


def _was_trained_on(folder: Path | None, saw_only_strokes: bool, question: Question) -> bool | None:
    strokes = question.drawing
    if folder is None or not (folder / seen.SEEN).is_file():
        return None
    if not isinstance(strokes, list):
        if saw_only_strokes:
            return None
        from emptyseat.training.dekalko.datasets.traced import strokes_of  # it imports torch

        strokes = strokes_of(strokes)
    return seen.was_trained_on([stroke.T.tolist() for stroke in strokes], folder)


def _outcome(row: NDArray[np.float64], truth: int, names: list[str]) -> Outcome:
    # A tie goes to the earlier label, so that a model that knows nothing scores chance.
    rank = 1 + int((row[:truth] >= row[truth]).sum() + (row[truth:] > row[truth]).sum())
    best = int(row.argmax())
    return Outcome(names[truth], names[best], min(1.0, float(row[best])), group=names[truth], rank=rank)
