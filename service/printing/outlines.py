"""Text as outlines, from this machine's fonts. Matplotlib joins its letters and orders right-to-left runs."""

import contextlib
import functools
from dataclasses import dataclass

from matplotlib import font_manager
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

Point = tuple[float, float]
_OWN_FAMILY = "DejaVu Sans"


@dataclass(frozen=True)
class Outline:
    """`steps` are calls on a ReportLab path, in ems."""

    width: float
    steps: tuple[tuple[str, tuple[Point, ...]], ...]


def font_with(char: str) -> str | None:
    """The first family that has this character."""
    return next((family for family, path in _families().items() if ord(char) in _characters(path)), None)


def outline_of(text: str) -> Outline:
    needed = set(map(font_with, text))
    scale = text_to_path.FONT_SCALE
    font = font_manager.FontProperties(family=[name for name in _families() if name in needed], size=scale)
    width, _, _ = text_to_path.get_text_width_height_descent(text, font, ismath=False)
    points, codes = text_to_path.get_text_path(font, text, ismath=False)
    steps: list[tuple[str, tuple[Point, ...]]] = []
    for flat, code in Path(points, codes).iter_segments(simplify=False) if len(points) else ():
        at = tuple((x / scale, y / scale) for x, y in flat.reshape(-1, 2).tolist())
        if code == Path.CURVE3:  # PDF has cubic curves only
            (x, y), end = at
            first, second = (((2 * x + a) / 3, (2 * y + b) / 3) for a, b in (steps[-1][1][-1], end))
            at = first, second, end
        name = "moveTo" if code == Path.MOVETO else "lineTo" if code == Path.LINETO else "curveTo"
        steps.append(("close", ()) if code == Path.CLOSEPOLY else (name, at))
    return Outline(width / scale, tuple(steps))


@functools.cache
def _families() -> dict[str, str]:
    """Each family's file: our own first, then the other faces without serifs."""
    manager = font_manager.fontManager
    system = set(font_manager.findSystemFonts())
    for path in system - {
        font.fname for font in manager.ttflist
    }:  # installed since matplotlib's list was made
        with contextlib.suppress(OSError, RuntimeError):  # such as a font of bitmaps
            manager.addfont(path)
    # A "Last Resort" font has a box for every character.
    fonts = [font for font in manager.ttflist if font.fname in system and "Resort" not in font.name]
    fonts.sort(key=lambda font: ("Sans" not in font.name, font.name))
    families = {_OWN_FAMILY: str(manager.findfont(font_manager.FontProperties(family=[_OWN_FAMILY])))}
    for font in fonts:
        if (font.style, font.weight) == ("normal", 400):
            families.setdefault(font.name, font.fname)
    return families


@functools.cache
def _characters(path: str) -> frozenset[int]:
    return frozenset(font_manager.get_font(path).get_charmap())
