"""Evaluates guessers in two passes: one to list the labels, and one to rank them for each drawing."""

import io
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from PIL import Image

from emptyseat.data.bad_rows import BadRow
from emptyseat.data.dekalko.drawing_sets import Entry
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.drawing import first_part
from emptyseat.models.dekalko.guesser.sources import default_model
from emptyseat.models.dekalko.raster import picture_of
from emptyseat.training.evaluation.drawing_sources import drawing_of, open_source
from emptyseat.training.evaluation.guessers import Question, guesser_candidate
from emptyseat.training.evaluation.intervals import proportion
from emptyseat.training.evaluation.label_sets import LabelSet, count_labels, label_key, label_set, some_of
from emptyseat.training.evaluation.results import DataSummary, Evaluation, Group, Mistake
from emptyseat.training.evaluation.runner import (
    BadRows,
    Candidate,
    Run,
    batches,
    counted,
    ignore,
    overlap_warnings,
    sampled,
    score,
)
from emptyseat.training.evaluation.tally import Outcome

SHARES = (0.2, 0.4, 0.6, 0.8, 1.0)
_THUMBNAIL = 160
_PIXELS_A_DRAWING = 250_000  # a larger picture counts as several in a batch


def evaluate_guessers(
    data: str, run: Run, *, labels: Sequence[str] = (), locale: str | None = None, curve_items: int = 0
) -> Evaluation:
    source = open_source(data, locale)
    bad_rows = BadRows(run.on_bad_row)
    found = count_labels(entry.label for entry in counted(source.entries(bad_rows), run))
    if not found:
        raise bad_rows.nothing_left("drawings", data)
    ranked = label_set(count_labels(labels) or found, None if source.translated else locale)
    outside = sorted(label for label in found if label_key(label) not in ranked.positions)
    left_out = sum(found[label] for label in outside)
    total = found.total() - left_out
    if not total:
        raise InputError("no_items", f"No drawing has one of --labels. The data has {some_of(outside)}.")

    candidates = [guesser_candidate(name, ranked) for name in run.models or [default_model()]]
    reader = _Reader(ranked, bad_rows, curve_items, random.Random(run.seed))
    entries = (entry for entry in source.entries(ignore) if label_key(entry.label) in ranked.positions)
    stream = batches(reader.questions(sampled(entries, total, run)), _weight)
    results, comparisons = score(candidates, stream, total, _mistake, run)
    if not results:
        raise bad_rows.nothing_left("drawings", data)
    results = [
        replace(result, curve=_curve(candidate, reader.for_curve, run))
        for candidate, result in zip(candidates, results, strict=True)
    ]

    items = results[0].items
    warnings = [*bad_rows.warnings(), *ranked.warnings, *overlap_warnings(results)]
    if outside:
        warnings.append(
            f"Drawings left out, as their label is not in --labels: {left_out:,} ({some_of(outside)})."
        )
    summary = DataSummary(data, source.sha256, items, bad_rows.count, bad_rows.first, ranked.texts, left_out)
    settings = {"seed": run.seed, "limit": run.limit, "locale": locale, "curve_items": curve_items}
    return Evaluation("dekalko", summary, settings, results, comparisons, warnings)


@dataclass
class _Reader:
    """Decodes the drawings. On the way, it takes the curve's sample."""

    labels: LabelSet
    bad_rows: BadRows
    curve_items: int
    rng: random.Random
    for_curve: list[Question] = field(default_factory=list)
    with_strokes: int = 0

    def questions(self, entries: Iterable[Entry]) -> Iterator[Question]:
        for entry in entries:
            try:
                drawing = drawing_of(entry.load())
            except InputError as error:
                self.bad_rows(BadRow(entry.where, error.message))
                continue
            question = Question(drawing, self.labels.positions[label_key(entry.label)], entry.where)
            if not isinstance(drawing, Image.Image):
                self._offer_to_curve(question)
            yield question

    def _offer_to_curve(self, question: Question) -> None:
        """Reservoir sampling."""
        self.with_strokes += 1
        if len(self.for_curve) < self.curve_items:
            self.for_curve.append(question)
        elif (place := self.rng.randrange(self.with_strokes)) < self.curve_items:
            self.for_curve[place] = question


def _weight(question: Question) -> int:
    drawing = question.drawing
    return 1 + (
        drawing.width * drawing.height // _PIXELS_A_DRAWING if isinstance(drawing, Image.Image) else 0
    )


def _curve(candidate: Candidate[Question], questions: list[Question], run: Run) -> list[Group]:
    curve = []
    for step, share in enumerate(SHARES if questions else ()):
        run.on_progress("Unfinished drawings", step, len(SHARES))
        cut = [
            replace(question, drawing=first_part(question.drawing, share))
            for question in questions
            if isinstance(question.drawing, list)
        ]
        right = sum(outcome.right for batch in batches(cut) for outcome in candidate.judge(batch))
        curve.append(Group(share, len(cut), proportion(right, len(cut))))
    return curve


def _mistake(question: Question, outcome: Outcome) -> Mistake:
    picture = io.BytesIO()
    picture_of(question.drawing, _THUMBNAIL).convert("L").save(picture, "PNG")
    return Mistake(
        question.where, outcome.truth, outcome.answer, outcome.confidence, picture=picture.getvalue()
    )
