"""Evaluates guessers in two passes over each set: one to list the labels, and one to rank them."""

import heapq
import io
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from PIL import Image

from emptyseat.data.bad_rows import BadRow
from emptyseat.data.dekalko.drawing_sets import Entry
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.drawing import first_part
from emptyseat.models.dekalko.guesser.sources import default_model
from emptyseat.models.dekalko.raster import picture_of
from emptyseat.training.evaluation.clip_model import ClipOptions
from emptyseat.training.evaluation.clusters import Clusters
from emptyseat.training.evaluation.drawing_clusters import DrawingClusters
from emptyseat.training.evaluation.drawing_sources import Source, drawing_of, open_source
from emptyseat.training.evaluation.guessers import LabelledDrawing, load_candidate
from emptyseat.training.evaluation.intervals import proportion
from emptyseat.training.evaluation.label_sets import LabelSet, count_labels, label_key, label_set, some_of
from emptyseat.training.evaluation.results import DataSummary, Evaluation, Group, Mistake
from emptyseat.training.evaluation.runner import (
    BadRows,
    Candidate,
    Run,
    Task,
    batches,
    counted,
    ignore,
    overlap_warnings,
    rounded,
    sampled,
    score,
)
from emptyseat.training.evaluation.tally import Prediction

SHARES = (0.2, 0.4, 0.6, 0.8, 1.0)
_THUMBNAIL = 160
_PIXELS_A_DRAWING = 250_000  # a larger picture counts as several in a batch


@dataclass(frozen=True)
class GuesserOptions:
    labels: Sequence[str] = ()
    locale: str | None = None
    curve_items: int = 0
    top: int = 10  # labels in a line of predictions
    photo: str | None = None
    hand: str | None = None
    clip: ClipOptions = field(default_factory=ClipOptions)


def evaluate_guessers(data: list[str], run: Run, options: GuesserOptions | None = None) -> list[Evaluation]:
    """Every set is read before any is scored, so that a wrong path does not end a long run."""
    options = options or GuesserOptions()
    sets = [_first_pass(path, run, options, several=len(data) > 1) for path in data]
    models = [load_candidate(name, options.clip) for name in run.models or [default_model()]]
    return [_evaluate(each, [model(each.labels) for model in models], run, options) for each in sets]


@dataclass(frozen=True)
class _DataSet:
    path: str
    source: Source
    labels: LabelSet
    clusters: DrawingClusters
    bad_rows: BadRows
    total: int
    left_out: int
    labels_left_out: list[str]


def _first_pass(path: str, run: Run, options: GuesserOptions, *, several: bool) -> _DataSet:
    source = open_source(path, options.locale)
    bad_rows = BadRows(run.on_bad_row, path if several else None)
    clusters = DrawingClusters(options.photo, options.hand)
    found = count_labels(entry.label for entry in clusters.noting(counted(source.entries(bad_rows), run)))
    if not found:
        raise bad_rows.nothing_left("drawings", path)
    labels = label_set(count_labels(options.labels) or found, None if source.translated else options.locale)
    outside = sorted(label for label in found if label_key(label) not in labels.positions)
    left_out = sum(found[label] for label in outside)
    if left_out == found.total():
        raise InputError("no_items", f"No drawing has one of --labels. {path} has {some_of(outside)}.")
    return _DataSet(path, source, labels, clusters, bad_rows, found.total() - left_out, left_out, outside)


def _evaluate(
    data: _DataSet, candidates: list[Candidate[LabelledDrawing]], run: Run, options: GuesserOptions
) -> Evaluation:
    labels, bad_rows, clusters = data.labels, data.bad_rows, Clusters(data.clusters.ways)
    reader = _Reader(data, options.curve_items, random.Random(run.seed))
    entries = (entry for entry in data.source.entries(ignore) if label_key(entry.label) in labels.positions)
    stream = batches(reader.drawings(sampled(entries, data.total, run)), _weight)
    task = Task(data.path, data.total, stream, clusters, _mistake, partial(_line, labels, options.top))
    results, comparisons = score(candidates, task, run)
    if not results:
        raise bad_rows.nothing_left("drawings", data.path)
    results = [
        replace(result, curve=_curve(candidate.predict, reader.for_curve, clusters.ways, run))
        for candidate, result in zip(candidates, results, strict=True)
    ]

    warnings = [*bad_rows.warnings(), *labels.warnings, *data.clusters.warnings, *overlap_warnings(results)]
    warnings += [warning for candidate in candidates for warning in candidate.warnings]
    if data.left_out:
        named = some_of(data.labels_left_out)
        warnings.append(f"Drawings left out, as their label is not in --labels: {data.left_out:,} ({named}).")
    summary = DataSummary(
        data.path,
        data.source.sha256,
        results[0].items,
        bad_rows.count,
        bad_rows.first,
        clusters.counts(),
        labels.texts,
        data.left_out,
    )
    settings = {
        "seed": run.seed,
        "limit": run.limit,
        **{name: getattr(options, name) for name in ("locale", "curve_items", "photo", "hand")},
    }
    return Evaluation("dekalko", summary, settings, results, comparisons, warnings)


@dataclass
class _Reader:
    """Decodes the drawings. On the way, it takes the curve's sample."""

    data: _DataSet
    curve_items: int
    rng: random.Random
    for_curve: list[LabelledDrawing] = field(default_factory=list)
    with_strokes: int = 0

    def drawings(self, entries: Iterable[Entry]) -> Iterator[LabelledDrawing]:
        for entry in entries:
            try:
                drawing = drawing_of(entry.load())
            except InputError as error:
                self.data.bad_rows(BadRow(entry.where, error.message))
                continue
            label = self.data.labels.positions[label_key(entry.label)]
            item = LabelledDrawing(drawing, label, entry.where, self.data.clusters.of(entry))
            if not isinstance(drawing, Image.Image):
                self._offer_to_curve(item)
            yield item

    def _offer_to_curve(self, item: LabelledDrawing) -> None:
        """Reservoir sampling."""
        self.with_strokes += 1
        if len(self.for_curve) < self.curve_items:
            self.for_curve.append(item)
        elif (place := self.rng.randrange(self.with_strokes)) < self.curve_items:
            self.for_curve[place] = item


def _weight(item: LabelledDrawing) -> int:
    drawing = item.drawing
    return 1 + (
        drawing.width * drawing.height // _PIXELS_A_DRAWING if isinstance(drawing, Image.Image) else 0
    )


def _curve(
    predict: Callable[[Sequence[LabelledDrawing]], Sequence[Prediction]],
    items: list[LabelledDrawing],
    ways: Iterable[str],
    run: Run,
) -> list[Group]:
    clusters = Clusters(ways)
    for item in items:
        clusters.add(item.clusters)
    curve = []
    for step, share in enumerate(SHARES if items else ()):
        run.on_progress("Unfinished drawings", step, len(SHARES))
        cut = [
            replace(item, drawing=first_part(item.drawing, share))
            for item in items
            if isinstance(item.drawing, list)
        ]
        rights = [prediction.right for batch in batches(cut) for prediction in predict(batch)]
        effect = clusters.design_effect(rights).among()
        curve.append(Group(share, len(cut), proportion(sum(rights), len(cut), effect)))
    return curve


def _mistake(item: LabelledDrawing, prediction: Prediction) -> Mistake:
    picture = io.BytesIO()
    picture_of(item.drawing, _THUMBNAIL).convert("L").save(picture, "PNG")
    return Mistake(
        item.where, prediction.truth, prediction.answer, prediction.confidence, picture=picture.getvalue()
    )


def _line(labels: LabelSet, top: int, item: LabelledDrawing, prediction: Prediction) -> dict[str, Any]:
    row = prediction.probabilities()
    best = heapq.nlargest(top, range(len(row)), key=row.__getitem__)
    return {
        "rank": prediction.rank,
        "probability": rounded(row[item.label]),
        "guesses": [{"label": labels.names[place], "probability": rounded(row[place])} for place in best],
    }
