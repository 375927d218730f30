"""Tells the ink from the paper in a photo of a sheet, or on printed paper."""

import cv2
import numpy as np

from emptyseat.models.dekalko.ink import stray_marks
from emptyseat.models.dekalko.ink.ruling import find_ruling
from emptyseat.models.dekalko.ink.sheet import (
    Grid,
    Mask,
    Sheet,
    corners_of,
    find_sheet,
    seen_from_above,
    strongest_colour,
)

_SIDE = 900  # the fine lines of Seyès paper are still apart at this size
_LEAST_SIDE = 160  # anything smaller is a bitmap or an icon
_FAINTEST_INK = 13
_SMALLEST_DRAWING = 0.04  # of the picture


def ink_on_paper(colours: Grid, paper: Grid) -> Grid | None:
    """The drawing alone (255 on 0), or None if the picture has only ink on the flat colour `paper`."""
    height, width = colours.shape[:2]
    scale = min(1, _SIDE / max(height, width))
    if min(height, width) * scale < _LEAST_SIDE:
        return None
    if scale < 1:
        if (step := int(1 / scale)) > 1:  # averaging is quick by a whole step only
            colours = np.asarray(
                cv2.resize(colours, None, None, 1 / step, 1 / step, cv2.INTER_AREA), np.uint8
            )
        colours = np.asarray(cv2.resize(colours, (round(width * scale), round(height * scale))), np.uint8)
    away = distance_from(colours, paper)
    # A camera's noise and light leave few of the paper's pixels at exactly one colour.
    is_even = np.count_nonzero(away == 0) > 0.75 * np.count_nonzero(away <= 12)
    is_flat = is_even and not _shows_desk_or_shadow(colours, away, paper)
    if is_flat and not _may_be_ruled(away):
        return None
    sheet = find_sheet(255 - colours if _has_light_ink(colours) else colours)
    ruling = find_ruling(sheet.darkness, sheet.legible, shortest=0.8 if is_flat else 0.5)
    if is_flat and not ruling.is_ruled:
        return None
    drawing = _drawing(sheet, ruling.darkness).astype(np.uint8) * 255
    return drawing if sheet.corners is None else seen_from_above(drawing, sheet.corners)


def distance_from(colours: Grid, paper: Grid) -> Grid:
    return strongest_colour(cv2.absdiff(colours, np.append(paper, 0).astype(np.float64)))


def _any_colour(darkness: cv2.typing.MatLike) -> Grid:
    return np.asarray(cv2.GaussianBlur(strongest_colour(darkness), (3, 3), 0.6), np.uint8)


def _shows_desk_or_shadow(colours: Grid, away: Grid, paper: Grid) -> bool:
    """Whether a wide area of another colour comes in from the edge, or is a sheet lying on this one."""
    reach = max(away.shape) // 12 | 1
    other = (away > 6).astype(np.uint8)
    wide = cv2.morphologyEx(other, cv2.MORPH_OPEN, np.ones((reach, reach), np.uint8)) > 0
    at_edge = np.concatenate([colours[edge][wide[edge]] for edge in (0, -1, np.s_[:, 0], np.s_[:, -1])])
    light = (at_edge + 1.0) / (paper + 1.0)
    in_shadow = (np.ptp(light, axis=1) < 0.1) & (light[:, 1] > 0.3) & (light[:, 1] < 1)
    if in_shadow.sum() > 0.02 * sum(away.shape):
        return True
    if not wide.any():
        return False
    is_lighter = colours[wide].mean() > paper.mean()
    if len(at_edge) > 0.16 * sum(away.shape):  # a desk, unless it is a filled shape that was cropped closely
        return bool(is_lighter or not wide[len(wide) // 2, wide.shape[1] // 2])
    return bool(is_lighter and wide.mean() > 0.12 and corners_of(other > 0) is not None)


def _may_be_ruled(away: Grid) -> bool:
    """A quick test that spares most clean pictures the search: ruling leaves no part of a page bare."""
    parts = (part for band in np.array_split(away > 6, 8) for part in np.array_split(band, 8, axis=1))
    return bool(np.mean([np.count_nonzero(part) > 0.005 * part.size for part in parts]) > 0.8)


def _has_light_ink(colours: Grid) -> bool:
    """Chalk on a slate."""
    grey = cv2.cvtColor(colours[::2, ::2], cv2.COLOR_RGB2GRAY)
    if np.percentile(grey, 85) > 110:
        return False
    darker, lighter = np.percentile(grey.astype(np.int16) - cv2.medianBlur(grey, 15), [0.3, 99.7])
    return bool(lighter > -2 * darker)


def _drawing(sheet: Sheet, ruling: Grid) -> Mask:
    """What stands out from the noise gives the pen's darkness, and that gives the level for ink."""
    if not sheet.inside[::3, ::3].any():
        return np.zeros_like(sheet.inside)
    # Subtracted with room for error, the ruling leaves gaps in the lines that cross it. `exact` fills them.
    widened = cv2.dilate(ruling, np.ones((3, 3), np.uint8))
    darkness = _any_colour(cv2.addWeighted(sheet.darkness, 1, widened, -1.2, 0)) * sheet.inside
    exact = _any_colour(cv2.subtract(sheet.darkness, ruling)) * sheet.inside
    usual, high = np.percentile(exact[::3, ::3][sheet.inside[::3, ::3]], [50, 80])
    noise = int(usual + max(_FAINTEST_INK, 3 * (high - usual)))
    ink = _grown(darkness > noise, exact > noise)
    ink = stray_marks.without_dots_and_holes(ink)
    ink = stray_marks.without_sheet_sides(stray_marks.without_frame(ink, in_perspective=True))
    marks = stray_marks.Marks(ink)
    lines = marks.only(marks.sizes > _SMALLEST_DRAWING * max(ink.shape))
    if not lines.any():
        return lines
    pen = int(np.percentile(darkness[lines], 90))
    printed = int(np.percentile(strongest_colour(ruling)[::3, ::3], 97))
    is_faint = pen < 1.2 * printed
    if pen < 1.3 * noise or ((is_faint or pen < 2.5 * noise) and stray_marks.is_grain(lines)):
        return np.zeros_like(ink)
    level = int(usual + 0.33 * (pen - usual))
    ink &= _grown(darkness > level, exact > level)
    with_ruling = strongest_colour(sheet.darkness)
    if printed < 0.7 * pen:  # on a curled page some ruling is missed, but a darker pen stands out from it
        ink &= with_ruling > min(printed, int(0.55 * pen))
    joined = cv2.morphologyEx(ink.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8)) > 0
    marks = stray_marks.Marks(ink | (joined & (with_ruling > pen // 2)))
    is_firm = marks.count(darkness > int(0.6 * pen)) > 2
    is_off_edges = marks.count(sheet.legible) > 0.4 * marks.areas
    return stray_marks.without_scraps(marks.only(is_firm & is_off_edges), sheet.inside, like_ruling=is_faint)


def _grown(seeds: Mask, within: Mask) -> Mask:
    return np.asarray((cv2.dilate(seeds.astype(np.uint8), np.ones((9, 9), np.uint8)) > 0) & within)
