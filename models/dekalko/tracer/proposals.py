"""The things on a photo that could be its subject."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from emptyseat.engine.yielding import giving_way
from emptyseat.models.dekalko.pixels import Pixels
from emptyseat.models.dekalko.tracer.segmenter import Place, Segment, Segments
from emptyseat.models.dekalko.tracer.subject import find_subject

MOST_PROPOSALS = 8
_FIFTHS = (0.2, 0.4, 0.6, 0.8)
_GRID = [(0.5, 0.5), *product(_FIFTHS, _FIFTHS)]
_SAME = 0.8  # the overlap at which two masks are one proposal
_FINDERS_PRIOR = 1.5


@dataclass(frozen=True)
class Proposal:
    mask: Pixels  # of the photo's size, 255 on the subject
    prior: float  # about 2 for a whole, sharp thing in the middle, and 0 for a stretch of background


def overlap(mask: Pixels, other: Pixels) -> float:
    """The intersection over the union."""
    return int(np.count_nonzero(mask & other)) / max(1, int(np.count_nonzero(mask | other)))


def proposals(rgb: Pixels, segments: Segments | None) -> list[Proposal]:
    """The likeliest first, whatever the photo's name. A picture of one colour has none."""
    found = find_subject(rgb)
    if not found.any():
        return []
    if segments is None:
        closer = [Proposal(mask, _FINDERS_PRIOR - 0.5) for mask in _found_round(rgb, (0.5, 0.5), (0.8, 0.6))]
        return _distinct([Proposal(found, _FINDERS_PRIOR), *closer])
    boxes = [_box_of(found), ((0.04, 0.04), (0.96, 0.96)), ((0.2, 0.2), (0.8, 0.8))]
    answers = [*(segments.within(*box) for box in boxes), *map(segments.at, _GRID)]
    sized = [each for answer in answers for each in answer if 0.015 < np.mean(each.logits > 0) < 0.9]
    rated = [_rated(segment, rgb, found) for segment in giving_way(sized)]
    return [*_distinct(rated)[: MOST_PROPOSALS - 1], Proposal(found, _FINDERS_PRIOR)]


def proposals_at(rgb: Pixels, segments: Segments | None, tap: Place) -> list[Proposal]:
    """Only those that lie under the tap."""
    if segments is None:
        masks = [*_found_round(rgb, tap, (1, 0.7, 0.45, 0.3)), _grown_from(rgb, tap)]
        found = [Proposal(mask, _FINDERS_PRIOR) for mask in masks]
    else:
        pieces = [piece for piece in segments.at(tap) if (piece.logits > 0).any()]
        # A box round a ragged piece often gives the whole thing.
        boxed = [whole for piece in pieces for whole in segments.within(*_box_of(piece.mask((128, 128))))]
        found = [_rated(segment, rgb) for segment in (*pieces, *boxed)]
    under = [Proposal(_part_at(each.mask, tap), each.prior) for each in found]
    return _distinct(under)[:MOST_PROPOSALS]


def _rated(segment: Segment, rgb: Pixels, found: Pixels | None = None) -> Proposal:
    mask, inside = _without_specks(segment.mask((rgb.shape[1], rgb.shape[0]))), segment.logits > 0
    on_frame = np.concatenate([inside[1], inside[-2], inside[:, 1], inside[:, -2]]).mean()
    size = np.log(np.clip(inside.mean(), 1e-4, 0.3))
    agreement = 0 if found is None else overlap(mask, found)
    return Proposal(mask, float(segment.quality + 0.7 * agreement - 2 * on_frame + 0.15 * size))


def _distinct(found: Sequence[Proposal]) -> list[Proposal]:
    kept: list[Proposal] = []
    for proposal in sorted(found, key=lambda each: -each.prior):
        if proposal.mask.any() and all(overlap(proposal.mask, other.mask) < _SAME for other in kept):
            kept.append(proposal)
    return kept


def _box_of(mask: Pixels) -> tuple[Place, Place]:
    (left, top, width, height), (down, across) = cv2.boundingRect(mask), mask.shape
    return (left / across, top / down), ((left + width) / across, (top + height) / down)


def _without_specks(mask: Pixels) -> Pixels:
    _, parts, statistics, _ = cv2.connectedComponentsWithStats(mask)
    areas = np.append(0, statistics[1:, cv2.CC_STAT_AREA])
    return np.asarray(
        ((areas >= max(1, 0.08 * areas.max())) * np.uint8(255))[parts.astype(np.intp)], np.uint8
    )


def _pixel(place: Place, picture: Pixels) -> tuple[int, int]:
    return round(place[0] * (picture.shape[1] - 1)), round(place[1] * (picture.shape[0] - 1))


def _part_at(mask: Pixels, tap: Place) -> Pixels:
    """The parts that a fingertip there touches."""
    _, parts = cv2.connectedComponents(mask)
    fingertip = cv2.circle(np.zeros_like(mask), _pixel(tap, mask), max(mask.shape) // 40, (1,), cv2.FILLED)
    return np.isin(parts, parts[np.logical_and(fingertip, mask)]) * np.uint8(255)


def _found_round(rgb: Pixels, centre: Place, shares: Sequence[float]) -> Iterator[Pixels]:
    """What the subject finder sees in windows that take these shares of each side."""
    for share in giving_way(shares):
        x, y = (float(np.clip(value - share / 2, 0, 1 - share)) for value in centre)
        (left, top), (right, bottom) = _pixel((x, y), rgb), _pixel((x + share, y + share), rgb)
        mask, window = np.zeros(rgb.shape[:2], np.uint8), np.s_[top : bottom + 1, left : right + 1]
        mask[window] = find_subject(np.ascontiguousarray(rgb[window]))
        yield mask


def _grown_from(rgb: Pixels, tap: Place) -> Pixels:
    """All that joins the tap and has nearly its colour: a plain thing that the finder passes over."""
    lab = cv2.cvtColor(cv2.medianBlur(rgb, 5), cv2.COLOR_RGB2Lab).astype(np.float32) * (0.5, 1, 1)
    x, y = _pixel(tap, rgb)
    return np.asarray(np.linalg.norm(lab - lab[y, x], axis=2) < 22, np.uint8) * np.uint8(255)
