"""What an evaluation finds, and its JSON form."""

import json
import platform
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib import metadata
from typing import Any, Literal

from emptyseat.data.bad_rows import BadRow
from emptyseat.training.evaluation.intervals import Estimate, mean_of

FORMAT_VERSION = 1
_PACKAGES = (
    "emptyseat",
    "math-verify",
    "numpy",
    "onnxruntime",
    "open_clip_torch",
    "opencv-python-headless",
    "pillow",
    "scikit-learn",
    "sympy",
    "text2num",
    "torch",
)


@dataclass(frozen=True)
class Group:
    """The accuracy on one label or kind of card, or at one confidence or share of the drawing."""

    name: str | float
    items: int
    accuracy: Estimate


@dataclass(frozen=True)
class Confusion:
    truth: str
    answer: str | None
    items: int


@dataclass(frozen=True)
class Mistake:
    where: str
    truth: str
    answer: str | None
    confidence: float
    cards: tuple[str, ...] = ()
    readings: tuple[str, ...] = ()
    picture: bytes = b""


@dataclass(frozen=True)
class Result:
    model: str
    sha256: str | None
    settings: Mapping[str, object]
    items: int
    right: int
    read: int
    design_effect: float
    figures: dict[str, Estimate]
    groups: list[Group]
    reliability: list[Group]
    confusions: list[Confusion]
    mistakes: list[Mistake]
    curve: list[Group] = field(default_factory=list)
    trained_on: int | None = None  # None where the model keeps no record of its training data

    @property
    def wrong(self) -> int:
        """Among the items that the model read."""
        return self.read - self.right


@dataclass(frozen=True)
class Comparison:
    model: str
    against: str
    won: int
    lost: int
    difference: Estimate
    p_value: float


@dataclass(frozen=True)
class DataSummary:
    path: str
    sha256: str
    items: int
    bad_rows: int
    first_bad_rows: list[BadRow]
    clusters: Mapping[str, int]  # how many photos or hands the items share
    labels: list[str] = field(default_factory=list)
    left_out: int = 0


@dataclass(frozen=True)
class Evaluation:
    game: Literal["dekalko", "diego"]
    data: DataSummary
    settings: Mapping[str, int | str | None]
    results: list[Result]
    comparisons: list[Comparison]
    warnings: list[str]


@dataclass(frozen=True)
class Mean:
    """One model over several data sets, each with the same weight. `gain` is over the first model."""

    model: str
    accuracy: Estimate
    gain: Estimate | None


def means(evaluations: Sequence[Evaluation]) -> list[Mean]:
    return [
        Mean(
            result.model,
            mean_of([each.results[number].figures["accuracy"] for each in evaluations]),
            mean_of([each.comparisons[number - 1].difference for each in evaluations]) if number else None,
        )
        for number, result in enumerate(evaluations[0].results)
    ]


def versions() -> dict[str, str]:
    found = {"python": platform.python_version()}
    for package in _PACKAGES:
        try:
            found[package] = metadata.version(package)
        except metadata.PackageNotFoundError:  # an extra, or replaced by a variant such as onnxruntime-gpu
            continue
    return found


def to_json(evaluations: Sequence[Evaluation]) -> str:
    """With several data sets, each one's figures are under `evaluations`."""
    if len(evaluations) == 1:
        figures = _evaluation(evaluations[0])
    else:
        figures = {
            "means": [
                {"model": mean.model, **_flat(accuracy=mean.accuracy, difference=mean.gain)}
                for mean in means(evaluations)
            ],
            "evaluations": [_evaluation(each) for each in evaluations],
        }
    document = {"version": FORMAT_VERSION, "game": evaluations[0].game, **figures, "versions": versions()}
    return json.dumps(document, indent=1, allow_nan=False) + "\n"


def _evaluation(evaluation: Evaluation) -> dict[str, Any]:
    data = evaluation.data
    summary: dict[str, Any] = {
        "path": data.path,
        "sha256": data.sha256,
        "items": data.items,
        "clusters": data.clusters,
        "bad_rows": data.bad_rows,
        "first_bad_rows": [vars(row) for row in data.first_bad_rows],
    }
    if evaluation.game == "dekalko":
        summary |= {"left_out": data.left_out, "labels": data.labels}
    return {
        **evaluation.settings,
        "results": [_result(result, evaluation.game) for result in evaluation.results],
        "comparisons": [vars(each) | _flat(difference=each.difference) for each in evaluation.comparisons],
        "warnings": evaluation.warnings,
        "data": summary,
    }


def _flat(**named: Estimate | None) -> dict[str, Any]:
    figures = {name: figure for name, figure in named.items() if figure}
    values = {name: round(figure.value, 6) for name, figure in figures.items()}
    intervals = {name: [round(figure.low, 6), round(figure.high, 6)] for name, figure in figures.items()}
    return {**values, "intervals": intervals}


def _groups(groups: list[Group], key: str) -> list[dict[str, Any]]:
    return [{key: group.name, "items": group.items, **_flat(accuracy=group.accuracy)} for group in groups]


def _result(result: Result, game: str) -> dict[str, Any]:
    if game == "dekalko":
        own = {"by_label": _groups(result.groups, "label"), "curve": _groups(result.curve, "share")}
        counts = {}
    else:
        own = {"by_kind": _groups(result.groups, "kind")}
        counts = {"read": result.read, "wrong": result.wrong}
    return {
        "model": result.model,
        "sha256": result.sha256,
        **result.settings,
        "items": result.items,
        "design_effect": round(result.design_effect, 6),
        "right": result.right,
        **counts,
        "trained_on": result.trained_on,
        **_flat(**result.figures),
        **own,
        "reliability": _groups(result.reliability, "confidence"),
        "confusions": [vars(confusion) for confusion in result.confusions],
        "mistakes": [_mistake(mistake) for mistake in result.mistakes],
    }


def _mistake(mistake: Mistake) -> dict[str, Any]:
    fields = {name: value for name, value in vars(mistake).items() if name != "picture" and value != ()}
    return fields | {"confidence": round(mistake.confidence, 6)}
