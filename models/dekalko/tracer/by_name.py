"""Traces a photo with the help of its name, which chooses both the subject and the lines inside it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np
from PIL import Image

from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.drawing import Strokes
from emptyseat.models.dekalko.guesser.guesser import Guesser
from emptyseat.models.dekalko.pixels import Pixels, on_white
from emptyseat.models.dekalko.tracer.card_study import GROUPS
from emptyseat.models.dekalko.tracer.contours import LARGE_ENOUGH, Choice, CloseUp, Contours, cut_out_mask
from emptyseat.models.dekalko.tracer.hand import check_length, shaky
from emptyseat.models.dekalko.tracer.line_search import helpful_lines
from emptyseat.models.dekalko.tracer.naming import Naming
from emptyseat.models.dekalko.tracer.parts import part_borders
from emptyseat.models.dekalko.tracer.proposals import Proposal, overlap, proposals, proposals_at
from emptyseat.models.dekalko.tracer.segmenter import Place, Segmenter, Segments
from emptyseat.models.dekalko.tracer.spots import dark_spots

UNLIKELY = 0.2  # the chance under which a card's owner is warned
_SHAKE = 0.003
_PRIOR_WEIGHT = 4.0  # in log-odds
_FINALISTS = 4
_MOST_PARTS, _MOST_SPOTS, _MOST_EDGES = 8, 4, 14


class NamedPhotoTracer:
    """It takes seconds, so a card keeps what it finds. `names` are by locale."""

    def __init__(
        self,
        guesser: Guesser,
        segmenter: Segmenter | None,
        photo: Image.Image,
        names: Mapping[str, str],
        accepted: Sequence[str] = (),
    ) -> None:
        self._size = photo.size
        self._photo = photo.convert("RGBA" if photo.has_transparency_data else "RGB")
        self._photo.thumbnail((LARGE_ENOUGH, LARGE_ENOUGH))
        self._rgb = on_white(self._photo)
        self._segmenter = segmenter
        self._name = names.get("en") or next(iter(names.values()))
        self._naming = Naming(guesser, self._photo, names, accepted)
        self._rng = np.random.default_rng(0)

    def trace(self, tap: Place | None = None, unlike: Contours | None = None) -> Contours:
        """With `unlike`, another subject than that one, if the tap lies on several."""
        lines = self._with_helpful_lines(self.subject(tap, unlike))
        return self._rated(lines.resized(self._size), tap=tap)

    def subject(self, tap: Place | None = None, unlike: Contours | None = None) -> Pixels:
        """Its mask, on the photo shrunk to 640 pixels at most."""
        rgb, segments, alpha = self._rgb, self._segments, cut_out_mask(self._photo)
        if tap:
            found = proposals_at(rgb, segments, tap)
        elif alpha is not None:
            found = [Proposal(np.asarray(cv2.convertScaleAbs(alpha, alpha=255 / (alpha.max() or 1))), 0)]
        else:
            found = proposals(rgb, segments)
        subjects = [(each, CloseUp(rgb, each.mask)) for each in found if each.mask.any()]
        subjects = [(each, close_up) for each, close_up in subjects if close_up.outline]
        if unlike:
            earlier = self._filled(unlike)
            others = [pair for pair in subjects if overlap(self._filled(pair[1].contours([])), earlier) < 0.9]
            subjects = others or subjects
        if not subjects:
            where = (
                "There is nothing to trace at this spot."
                if tap
                else "The picture is blank: it has no line to trace."
            )
            raise InputError("nothing_to_trace", where)
        return subjects[self._most_like_name(subjects)][0].mask

    def learn(self, strokes: Strokes) -> Contours:
        """Contours that make bots draw this tracing, which is in the photo's pixels."""
        strokes = [stroke.clip(0, np.array(self._size, np.float32) - 1) for stroke in strokes]
        if not strokes or not np.ptp(np.concatenate(strokes), axis=0).any():
            raise InputError("nothing_to_trace", "This tracing has no line.")
        check_length(strokes)
        return self._rated(Contours(self._size, strokes, []), by_hand=True)

    @cached_property
    def _segments(self) -> Segments | None:
        return self._segmenter.segments_of(self._rgb) if self._segmenter else None

    def _most_like_name(self, subjects: Sequence[tuple[Proposal, CloseUp]]) -> int:
        """By its colours first, then by its lines."""
        scores = np.array([_PRIOR_WEIGHT * proposal.prior for proposal, _ in subjects])
        if len(subjects) == 1 or not self._naming.has_meaning:
            return int(scores.argmax())
        if self._naming.sees_photos:
            scores += self._naming.of_photos([_cut_out(close_up) for _, close_up in subjects])
        finalists = np.argsort(-scores)[:_FINALISTS]
        close_ups = [subjects[number][1] for number in finalists]
        drawn = self._naming.of_drawings([each.contours(each.edges(most=8)).plain() for each in close_ups])
        return int(finalists[(scores[finalists] + 0.5 * drawn).argmax()])

    def _with_helpful_lines(self, mask: Pixels) -> Contours:
        close_up, segments = CloseUp(self._rgb, mask), self._segments
        parts = part_borders(segments, mask, close_up, _MOST_PARTS) if segments else []
        spots = dark_spots(close_up.rgb, close_up.subject, _MOST_SPOTS)
        edges = close_up.edges([*parts, *spots[:2]], _MOST_EDGES)
        priors = [
            *(0.15 - 0.02 * rank for rank in range(len(parts))),
            *(0.1 - 0.08 * rank for rank in range(len(spots))),
            *(0.15 - 0.03 * rank for rank in range(len(edges))),
        ]
        lines = close_up.contours([*parts, *spots, *edges])

        def score(chosen: list[int]) -> float:
            return self._score([*lines.outline, *(lines.inner[number] for number in chosen)])

        usual = [number for number, prior in enumerate(priors) if prior > 0]
        helpful = helpful_lines(score, priors, self._rng) if self._naming.has_meaning else usual
        return replace(lines, inner=[lines.inner[number] for number in helpful[: len(GROUPS)]])

    def _score(self, strokes: Strokes) -> float:
        """By a new hand each time, so that no line is chosen for a quirk of its pixels."""
        return float(self._naming.of_drawings([shaky(strokes, self._rng, _SHAKE)])[0])

    def _rated(self, lines: Contours, *, tap: Place | None = None, by_hand: bool = False) -> Contours:
        chance = None
        if self._naming.is_known:
            chance = round(1 / (1 + float(np.exp(-self._score([*lines.outline, *lines.inner])))), 3)
        return replace(lines, choice=Choice(name=self._name, chance=chance, tap=tap, by_hand=by_hand))

    def _filled(self, contours: Contours) -> Pixels:
        outline = [line.astype(np.int32) for line in contours.resized(self._photo.size).outline]
        return np.asarray(cv2.fillPoly(np.zeros(self._photo.size[::-1], np.uint8), outline, (255,)), np.uint8)


def _cut_out(close_up: CloseUp) -> Image.Image:
    return Image.fromarray(np.dstack([close_up.rgb, close_up.subject * np.uint8(255)]))
