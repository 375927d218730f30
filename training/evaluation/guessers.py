"""Any Dekalko model as a candidate: an open_clip checkpoint, or the user's own function."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from emptyseat.data.dekalko import seen
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.drawing import Drawing
from emptyseat.models.dekalko.guesser.guesser import Guesser, load_guesser
from emptyseat.models.dekalko.guesser.sources import LARGE, SHIPPED
from emptyseat.training.evaluation.callables import is_import_path, load_callable
from emptyseat.training.evaluation.label_sets import LabelSet
from emptyseat.training.evaluation.runner import Candidate
from emptyseat.training.evaluation.tally import Outcome

_ROUNDING = 0.01  # half precision sums to a little over 1


@dataclass(frozen=True)
class Question:
    drawing: Drawing
    label: int  # its place in the label set
    where: str


def guesser_candidate(name: str, labels: LabelSet) -> Candidate[Question]:
    probabilities: Callable[[list[Drawing], list[str]], object]
    if is_import_path(name) and not _is_architecture(name.partition(":")[0]):
        probabilities = own = load_callable(name)
        sha256, folder = own.sha256, None
    else:
        guesser = load_guesser(name)
        probabilities, sha256 = partial(_on_every_core, guesser), guesser.fingerprint
        folder = guesser.encoder.source.folder

    def judge(questions: Sequence[Question]) -> list[Outcome]:
        # Copies, so that a model that changes its input cannot spoil the next model's.
        answer = probabilities([_copy(question.drawing) for question in questions], list(labels.texts))
        table = _checked(answer, name, (len(questions), len(labels.texts)))
        return [_outcome(row, each.label, labels.names) for row, each in zip(table, questions, strict=True)]

    return Candidate(name, sha256, judge, partial(_was_trained_on, folder, name in (LARGE, SHIPPED)))


def _on_every_core(guesser: Guesser, drawings: list[Drawing], labels: list[str]) -> NDArray[np.float32]:
    guesser.label_vectors(labels)  # here, or each thread would work them out
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return np.concatenate(
            list(pool.map(lambda drawing: guesser.probabilities([drawing], labels), drawings))
        )


def _is_architecture(name: str) -> bool:
    """`RN50:openai` looks like an import path. Asking open_clip itself would import torch."""
    configs = Path(str(distribution("open_clip_torch").locate_file("open_clip/model_configs")))
    return name in {config.stem for config in configs.glob("*.json")}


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


def _copy(drawing: Drawing) -> Drawing:
    return [stroke.copy() for stroke in drawing] if isinstance(drawing, list) else drawing.copy()


def _checked(answer: object, name: str, shape: tuple[int, int]) -> NDArray[np.float64]:
    wanted = f"{name} must return one row a drawing and one column a label, here {shape}"
    try:
        table = np.asarray(answer, np.float64)
    except (TypeError, ValueError, RuntimeError) as error:
        raise InputError("bad_model", f"{wanted}: {error}") from error
    if table.shape != shape:
        raise InputError("bad_model", f"{wanted}, but returned the shape {table.shape}.")
    if not ((table >= 0).all() and (table.sum(axis=1) <= 1 + _ROUNDING).all()):
        message = (
            f"{name} must return probabilities: no NaN, none under 0, and at most 1 in a row. Use a softmax."
        )
        raise InputError("bad_model", message)
    return table


def _outcome(row: NDArray[np.float64], truth: int, names: list[str]) -> Outcome:
    # A tie goes to the earlier label, so that a model that knows nothing scores chance.
    rank = 1 + int((row[:truth] >= row[truth]).sum() + (row[truth:] > row[truth]).sum())
    best = int(row.argmax())
    return Outcome(names[truth], names[best], min(1.0, float(row[best])), group=names[truth], rank=rank)
