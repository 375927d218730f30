"""Any Dekalko model as a candidate: a CLIP, or the user's own function."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from emptyseat.data.dekalko import seen
from emptyseat.models.dekalko.drawing import Drawing
from emptyseat.models.dekalko.guesser.plugin import plugin_probabilities
from emptyseat.models.dekalko.guesser.sources import LARGE, SHIPPED, names_a_function
from emptyseat.models.plugins import load_plugin
from emptyseat.training.evaluation.clip_model import ClipModel, ClipOptions
from emptyseat.training.evaluation.label_sets import LabelSet
from emptyseat.training.evaluation.runner import Candidate
from emptyseat.training.evaluation.tally import Prediction

Ranker = Callable[[Sequence[Drawing], Sequence[str]], NDArray[Any]]


@dataclass(frozen=True)
class LabelledDrawing:
    drawing: Drawing
    label: int  # its place in the label set
    where: str
    clusters: Mapping[str, str]


def load_candidate(name: str, options: ClipOptions) -> Callable[[LabelSet], Candidate[LabelledDrawing]]:
    """The model is loaded once, and then takes each data set's labels."""
    if names_a_function(name):
        plugin = load_plugin(name)
        rank = partial(plugin_probabilities, plugin)
        return lambda labels: Candidate(name, plugin.sha256, partial(_predict, rank, labels))
    clip = ClipModel(name, options)
    source = clip.guesser.encoder.source
    warnings = []
    if options.prompts and source.metadata:
        warnings.append(f"{name} was trained with its own prompt. With yours, it is not as a server runs it.")
    return lambda labels: Candidate(
        name,
        clip.guesser.fingerprint,
        predict=partial(_predict, partial(clip.probabilities, cached=True), labels),
        predict_uncached=partial(_predict, partial(clip.probabilities, cached=False), labels),
        was_trained_on=partial(_was_trained_on, source.folder, name in (LARGE, SHIPPED)),
        settings={"prompts": clip.prompts, "device": clip.device},
        warnings=warnings,
    )


def _predict(rank: Ranker, labels: LabelSet, items: Sequence[LabelledDrawing]) -> list[Prediction]:
    table = rank([item.drawing for item in items], labels.texts)
    return [_prediction(row, item.label, labels.names) for row, item in zip(table, items, strict=True)]


def _prediction(row: NDArray[Any], truth: int, names: list[str]) -> Prediction:
    # A tie goes to the earlier label, so that a model that knows nothing scores chance.
    rank = 1 + int((row[:truth] >= row[truth]).sum() + (row[truth:] > row[truth]).sum())
    best = int(row.argmax())
    return Prediction(names[truth], names[best], min(1.0, float(row[best])), names[truth], rank, row.tolist)


def _was_trained_on(folder: Path | None, saw_only_strokes: bool, item: LabelledDrawing) -> bool | None:
    strokes = item.drawing
    if folder is None or not (folder / seen.SEEN).is_file():
        return None
    if not isinstance(strokes, list):
        if saw_only_strokes:
            return None
        from emptyseat.training.dekalko.datasets.traced import strokes_of  # it imports torch

        strokes = strokes_of(strokes)
    return seen.was_trained_on([stroke.T.tolist() for stroke in strokes], folder)
