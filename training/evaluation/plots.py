"""The report's two plots, as SVG. No text of a user goes in: the page itself names the models."""

import io
from collections.abc import Sequence

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from emptyseat.training.evaluation.results import Group

# Okabe and Ito's colours, each with its own marker so that colour alone never tells models apart.
STYLES = (
    ("#0072b2", "o", "●"),
    ("#d55e00", "s", "■"),
    ("#009e73", "^", "▲"),
    ("#cc79a7", "D", "◆"),
    ("#555555", "v", "▼"),
    ("#e69f00", "*", "★"),
)


def reliability_plot(series: Sequence[Sequence[Group]]) -> bytes:
    figure, axes = _plot(series, "Confidence of the answer", "Answers that were right")
    axes.axline((0, 0), (1, 1), color="#888888", linestyle="--", linewidth=1, zorder=0)
    return _svg(figure)


def curve_plot(series: Sequence[Sequence[Group]]) -> bytes:
    return _svg(_plot(series, "Share of the drawing shown", "Top-1")[0])


def _plot(series: Sequence[Sequence[Group]], across: str, up: str) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(5, 3.9))
    figure.subplots_adjust(0.15, 0.13, 0.97, 0.98)
    axes = figure.add_subplot(xlabel=across, ylabel=up, xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    for number, points in enumerate(series):
        colour, marker, _ = STYLES[number % len(STYLES)]
        xs = [float(point.name) for point in points]
        lows, highs = [point.accuracy.low for point in points], [point.accuracy.high for point in points]
        axes.vlines(xs, lows, highs, color=colour, alpha=0.3, linewidth=2.5)
        axes.plot(xs, [point.accuracy.value for point in points], color=colour, marker=marker, markersize=5)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1, symbol=" %"))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#eeeeee")
    axes.set_axisbelow(True)
    return figure, axes


def _svg(figure: Figure) -> bytes:
    content = io.BytesIO()
    with matplotlib.rc_context({"svg.hashsalt": "emptyseat"}):  # the same figures give the same file
        figure.savefig(content, format="svg", metadata={"Date": None})
    return content.getvalue()
