"""An evaluation in words and table cells, shared by the terminal and the report."""

from collections.abc import Sequence
from dataclasses import dataclass

from emptyseat.training.evaluation.intervals import Estimate
from emptyseat.training.evaluation.results import Comparison, Evaluation, Result, means


@dataclass(frozen=True)
class Cell:
    value: str
    interval: str = ""


def percent(figure: Estimate) -> Cell:
    return Cell(f"{100 * figure.value:.1f} %", f"{100 * figure.low:.1f} to {100 * figure.high:.1f}")


def decimal(figure: Estimate) -> Cell:
    return Cell(f"{figure.value:.3f}", f"{figure.low:.3f} to {figure.high:.3f}")


def milliseconds(figure: Estimate) -> Cell:
    return Cell(f"{figure.value:.2f} ms", f"{figure.low:.2f} to {figure.high:.2f}")


def points(gain: Estimate) -> Cell:
    # An end that rounds to 0.0 would not show which side of zero it is on.
    low, high = (f"{100 * end:+.{1 if abs(end) >= 0.0005 else 4}f}" for end in (gain.low, gain.high))
    return Cell(f"{100 * gain.value:+.1f} points", f"{low} to {high}")


_FIGURES = (
    ("top5", "Top-5", percent),
    ("mean_recall", "Mean per-class recall", percent),
    ("mrr", "Mean reciprocal rank", decimal),
    ("ece", "Calibration error (ECE)", decimal),
    ("latency_ms", "Median latency", milliseconds),
)


def headline(evaluation: Evaluation) -> str:
    data = evaluation.data
    noun = ("drawing" if evaluation.game == "dekalko" else "pair") + ("s" if data.items > 1 else "")
    among = f", among {len(data.labels):,} labels" if data.labels else ""
    shared = " and ".join(f"{count:,} {way}s" for way, count in data.clusters.items())
    sharing = f". They share {shared}, which the intervals allow for" if shared else ""
    return f"{data.items:,} {noun} from {data.path}{among}{sharing}."


@dataclass(frozen=True)
class Standing:
    """One model on one data set, or on their mean. `gain` is over the first model."""

    accuracy: Estimate
    gain: Estimate | None


def summary_rows(evaluations: Sequence[Evaluation]) -> list[tuple[str, list[Standing]]]:
    """One row a data set, then their mean."""
    rows = []
    for each in evaluations:
        gains = [None, *(comparison.difference for comparison in each.comparisons)]
        accuracies = [result.figures["accuracy"] for result in each.results]
        rows.append((each.data.path, list(map(Standing, accuracies, gains))))
    return [*rows, ("Mean", [Standing(mean.accuracy, mean.gain) for mean in means(evaluations)])]


def accuracy_title(evaluation: Evaluation) -> str:
    return "Top-1" if evaluation.game == "dekalko" else "Accuracy"


def figure_rows(evaluation: Evaluation) -> list[tuple[str, list[Cell]]]:
    """One row a figure, one cell a model."""
    results = evaluation.results
    rows = [(accuracy_title(evaluation), [percent(each.figures["accuracy"]) for each in results])]
    if evaluation.game == "diego":
        rows.append(("Pairs read", [Cell(f"{each.read:,} of {each.items:,}") for each in results]))
        rows.append(("Wrong among those read", [Cell(f"{each.wrong:,}") for each in results]))
    for key, title, shown in _FIGURES:
        if any(key in each.figures for each in results):
            rows.append(
                (title, [shown(each.figures[key]) if key in each.figures else Cell("–") for each in results])
            )
    return rows


def curve_rows(results: list[Result]) -> list[tuple[str, list[Cell]]]:
    return [
        (f"Top-1, {100 * float(row[0].name):.0f} % drawn", [percent(point.accuracy) for point in row])
        for row in zip(*(result.curve for result in results), strict=True)
    ]


def group_rows(results: list[Result]) -> list[tuple[str, int, list[Cell]]]:
    """By label or kind of card, the first model's weakest first."""
    rows = sorted(
        zip(*(each.groups for each in results), strict=True),
        key=lambda row: ([group.accuracy.value for group in row], -row[0].items),
    )
    return [(str(row[0].name), row[0].items, [percent(group.accuracy) for group in row]) for row in rows]


def verdict(comparison: Comparison) -> str:
    gain = comparison.difference
    if gain.low <= 0 <= gain.high:
        finding = "is not shown to differ from"
    else:
        finding = "is better than" if gain.value > 0 else "is worse than"
    p_value = "p < 0.001" if comparison.p_value < 0.001 else f"p = {comparison.p_value:.3f}"
    cell = points(gain)
    return (
        f"{comparison.model} {finding} {comparison.against}: {cell.value} ({cell.interval}), {p_value}. "
        f"Items gained: {comparison.won:,}; lost: {comparison.lost:,}."
    )
