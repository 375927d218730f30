"""Drops the marks that are not the drawing: frames, printed dots, punched holes and far specks."""

import cv2
import numpy as np
from numpy.typing import NDArray

from emptyseat.models.dekalko.ink.sheet import Mask, corners_of

_LEAST_DOTS = 100
_LEAST_FRAME = 0.35  # of the picture's area
_SPECK_SIZE = 0.12  # of the largest mark
_SPECK_DISTANCE = 0.25  # of the drawing's size


class Marks:
    """The ink's connected parts."""

    def __init__(self, ink: Mask) -> None:
        count, self.labels = cv2.connectedComponents(ink.astype(np.uint8))
        self._pixels = np.flatnonzero(ink)
        self._owners = np.asarray(self.labels.ravel()[self._pixels] - 1, np.intp)
        self.starts, self.ends = np.full((count - 1, 2), max(ink.shape)), np.zeros((count - 1, 2), np.int64)
        for axis, places in enumerate(np.divmod(self._pixels, ink.shape[1])[::-1]):
            np.minimum.at(self.starts[:, axis], self._owners, places)
            np.maximum.at(self.ends[:, axis], self._owners, places + 1)
        self.areas = np.bincount(self._owners, minlength=count - 1)
        self.sizes = (self.ends - self.starts).max(axis=1)
        self.centres = (self.starts + self.ends) / 2

    def only(self, kept: Mask) -> Mask:
        ink = np.zeros(self.labels.shape, bool)
        ink.ravel()[self._pixels] = kept[self._owners]
        return ink

    def count(self, among: Mask) -> NDArray[np.intp]:
        """How many of each mark's pixels are among these."""
        return np.bincount(self._owners[among.ravel()[self._pixels]], minlength=len(self.sizes))

    def outline(self, n: int) -> NDArray[np.int32]:
        (left, top), (right, bottom) = self.starts[n], self.ends[n]
        mark = (self.labels[top:bottom, left:right] == n + 1).astype(np.uint8)
        outlines = cv2.findContours(mark, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE, offset=(left, top))[0]
        return np.asarray(outlines[0], np.int32)

    def distances(self, group: Mask) -> NDArray[np.float64]:
        """From each mark to the group's box, as a share of that box's size."""
        start, end = self.starts[group].min(axis=0), self.ends[group].max(axis=0)
        gaps = np.maximum(start - self.ends, self.starts - end).max(axis=1)
        return np.asarray(gaps / (end - start).max())


def without_specks(ink: Mask) -> Mask:
    marks = Marks(ink)
    return ink if len(marks.sizes) < 2 else _with_near_marks(marks, _are_large(marks))


def without_scraps(ink: Mask, sheet: Mask, *, like_ruling: bool) -> Mask:
    """Drops specks, and what is left of ruling and edges: marks that are straight, or at the rim."""
    marks = Marks(ink)
    side = max(ink.shape)
    depths = cv2.distanceTransform(np.pad(sheet, 1).astype(np.uint8), cv2.DIST_C, 3)[1:-1, 1:-1]
    at_rim = marks.count(depths > 0.07 * side) == 0
    is_sure = _are_large(marks) & ~at_rim
    is_straight = np.zeros_like(is_sure)
    for n in np.flatnonzero(is_sure):
        is_straight[n] = min(cv2.minAreaRect(marks.outline(int(n)))[1]) < side / 70
    if (like_ruling or (is_sure & ~is_straight).any()) and is_straight.sum() < 4:
        is_sure &= ~is_straight
    if not is_sure.any():
        return np.zeros_like(ink)
    return _with_near_marks(marks, is_sure) & marks.only(~at_rim | (marks.distances(is_sure) < 0.05))


def is_grain(ink: Mask) -> bool:
    """Many streaks that all run one way, as in wood."""
    if len(Marks(ink).sizes) < 6:
        return False
    soft = cv2.blur(ink.astype(np.float32), (3, 3))
    slopes = np.array([cv2.Sobel(soft, -1, 1, 0)[ink], cv2.Sobel(soft, -1, 0, 1)[ink]])
    along, across = np.linalg.eigvalsh(slopes @ slopes.T)
    return bool(along < 0.2 * across)


def without_edge_bars(ink: Mask) -> Mask:
    """A screenshot may take in a toolbar, or some sides of the canvas's border."""
    edges = (ink[:3].any(axis=0), ink[-3:].any(axis=0), ink[:, :3].any(axis=1), ink[:, -3:].any(axis=1))
    if not any(edge.all() for edge in edges):
        return ink
    marks = Marks(ink)
    rim = round(0.08 * min(ink.shape))
    middle = np.zeros_like(ink)
    middle[rim:-rim, rim:-rim] = True
    is_bar = (marks.count(middle) == 0) & (marks.sizes >= min(ink.shape))
    return marks.only(~is_bar) if (marks.sizes[~is_bar] > 2 * rim).any() else ink


def _are_large(marks: Marks) -> Mask:
    is_blot = (marks.areas > 0.5 * marks.sizes**2) & (marks.sizes < 0.04 * max(marks.labels.shape))
    return np.asarray((marks.sizes > _SPECK_SIZE * marks.sizes.max(initial=0)) & ~is_blot)


def _with_near_marks(marks: Marks, drawing: Mask) -> Mask:
    """Other marks stay when they are near the drawing, or lead to it one by one as raindrops do."""
    if not drawing.any():
        return marks.labels > 0
    is_dot = marks.sizes < 0.03 * marks.sizes[drawing].max()
    reach = np.where(is_dot, _SPECK_DISTANCE / 2, _SPECK_DISTANCE)
    distances = marks.distances(drawing)
    near = distances < reach
    if (near & (distances > 0)).sum() >= 3:
        while (near & ~drawing).any():
            drawing = drawing | near
            near = marks.distances(drawing) < np.where(is_dot, reach, 1.5 * reach)
    return marks.only(drawing | near)


def without_dots_and_holes(ink: Mask) -> Mask:
    marks = Marks(ink)
    dropped = _printed_dots(marks, max(ink.shape))
    dropped |= _holes(marks, ~dropped, max(ink.shape))
    return marks.only(~dropped) if dropped.any() else ink


def _printed_dots(marks: Marks, side: int) -> Mask:
    """Many small marks, evenly spaced."""
    small = marks.sizes <= max(4, side / 70)
    if small.sum() < _LEAST_DOTS:
        return np.zeros(len(small), bool)
    centres = marks.centres[small]
    some = centres[:: len(centres) // 40]
    spacings = np.array([np.partition(np.hypot(*(centres - centre).T), 2)[2] for centre in some])
    usual = np.median(spacings)
    is_even = (np.abs(spacings - usual) < 0.15 * usual).mean() > 0.6
    is_spread = np.ptp(centres, axis=0).min() > 0.3 * side and np.ptp(centres, axis=0).prod() < (
        4 * len(centres) * usual**2
    )
    return np.asarray(small & is_even & is_spread & (marks.sizes <= 2 * np.median(marks.sizes[small]) + 1))


def _holes(marks: Marks, among: Mask, side: int) -> Mask:
    """Two or more round marks of one size, in a long straight row beside the drawing."""
    widths = (marks.ends - marks.starts).min(axis=1)
    holes = among & (marks.sizes > side / 120) & (marks.sizes < side / 18) & (widths > 0.7 * marks.sizes)
    drawing = among & (marks.sizes >= side / 18)
    holes &= marks.areas > 0.6 * widths * marks.sizes
    if drawing.any():
        holes &= marks.distances(drawing) > 0
    if holes.sum() >= 2:
        holes &= np.abs(marks.sizes / np.median(marks.sizes[holes]) - 1) < 0.25
    if holes.sum() < 2:
        return np.zeros(len(holes), bool)
    breadth, length = sorted(cv2.minAreaRect(marks.centres[holes].astype(np.float32))[1])
    return np.asarray(holes & (length > 0.15 * side) & (breadth < side / 60))


def without_frame(ink: Mask, *, in_perspective: bool) -> Mask:
    """A frame has four ruler-straight sides, takes up much of the picture, and stands clear of a drawing."""
    within = _within_frame(ink, _LEAST_FRAME * ink.size, in_perspective)
    if within is None:
        return ink
    _, _, width, height = cv2.boundingRect(ink.astype(np.uint8))
    if min(width / ink.shape[1], height / ink.shape[0]) > 0.98:  # the canvas's own border
        is_border = not within.any() or _size(within) > 0.08 * max(width, height)
        return without_frame(within, in_perspective=in_perspective) if is_border else ink
    innermost = _within_frame(within, _LEAST_FRAME * width * height, in_perspective)  # a frame may be double
    drawing = within if innermost is None else innermost
    return drawing if _size(drawing) > 0.15 * max(width, height) else ink  # a door has only its knob


def _size(ink: Mask) -> int:
    return max(cv2.boundingRect(ink.astype(np.uint8))[2:])


def _within_frame(ink: Mask, least_area: float, in_perspective: bool) -> Mask | None:
    if np.prod(cv2.boundingRect(ink.astype(np.uint8))[2:]) < least_area:
        return None
    marks = Marks(ink)
    largest = int((marks.ends - marks.starts).prod(axis=1).argmax())
    frame, outline = marks.labels == largest + 1, marks.outline(largest)
    corners = corners_of(frame)
    if corners is None or cv2.contourArea(corners) < least_area:
        return None
    hull = cv2.contourArea(cv2.convexHull(outline))
    ideal = cv2.contourArea(corners) if in_perspective else np.prod(cv2.minAreaRect(outline)[1])
    if max(abs(ideal - hull), hull - cv2.contourArea(outline)) > 0.012 * hull:
        return None
    enclosed = cv2.drawContours(np.zeros(ink.shape, np.uint8), [outline], 0, (1,), cv2.FILLED)
    depth = cv2.distanceTransform(np.pad(enclosed, 1), cv2.DIST_C, 3)[1:-1, 1:-1].astype(np.int64)
    inked_share = np.bincount(depth[frame], minlength=depth.max() + 1) / np.bincount(depth.ravel()).clip(1)
    thickness = int(np.argmax(inked_share[1:] < 0.1))
    if not thickness or (ink & (depth == 0)).sum() > 0.02 * frame.sum():
        return None
    joints = frame & (depth > thickness + 3) & (depth <= thickness + 6)  # an envelope's flap, say
    return None if _size(joints) > 0.3 * _size(frame) else np.asarray(ink & (depth > thickness + 2))


def without_sheet_sides(ink: Mask) -> Mask:
    """On a desk as light as itself, a sheet shows by thin shadows: long straight marks beside the drawing."""
    marks = Marks(ink)
    sides = np.zeros(len(marks.sizes), bool)
    for n in np.flatnonzero(marks.sizes > 0.45 * min(ink.shape)):
        outline = marks.outline(int(n))
        corners = cv2.approxPolyDP(outline, max(ink.shape) / 150, closed=True)[:, 0]
        from_middle = np.abs(corners / ink.shape[::-1] - 0.5).max(axis=1)
        is_open = cv2.contourArea(outline) < 1.5 * marks.areas[n]
        sides[n] = is_open and len(corners) <= 7 and from_middle.min() > 0.2 and from_middle.max() > 0.3
    return marks.only(~sides) if sides.any() else ink
