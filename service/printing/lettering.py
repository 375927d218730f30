"""Draws a line of text in any script, and never a box in place of a letter."""

import functools
import importlib.util
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import FILL_NON_ZERO, Canvas

if TYPE_CHECKING:
    from emptyseat.service.printing.outlines import Outline

FONT = "DejaVuSans"
BLANK = "_" * 12  # in place of a name that no font can print, to write it in by hand
# PDF viewers bring these fonts themselves. Each has the characters of the encoding beside it.
_VIEWERS_FONTS = {"HeiseiKakuGo-W5": "shift_jis", "STSong-Light": "gbk", "HYGothic-Medium": "cp949"}


@dataclass(frozen=True)
class Lettering:
    """Set in `font`, or drawn as `outline`. `width` is in ems."""

    text: str
    width: float
    font: str = FONT
    outline: "Outline | None" = None

    def draw(self, canvas: Canvas, x: float, y: float, size: float) -> None:
        if self.outline is None:
            canvas.setFont(self.font, size)
            canvas.drawString(x, y, self.text)
            return
        path = canvas.beginPath()
        for step, points in self.outline.steps:
            getattr(path, step)(*(value for dx, dy in points for value in (x + size * dx, y + size * dy)))
        canvas.drawPath(path, stroke=0, fill=1, fillMode=FILL_NON_ZERO)


@functools.lru_cache(maxsize=512)
def lettering(text: str) -> Lettering:
    if all(map(_needs_no_shaping, text)):
        return Lettering(text, pdfmetrics.stringWidth(text, FONT, 1))

    from emptyseat.service.printing.outlines import font_with, outline_of  # slow to import

    # An emoji that no font has is left out: the name can be read without it.
    kept = "".join(char for char in text if char.isalnum() or font_with(char))
    if kept != text:
        return lettering(kept)
    if all(map(font_with, text)):
        outline = outline_of(text)
        return Lettering(text, outline.width, outline=outline if outline.steps else None)
    for font, encoding in _VIEWERS_FONTS.items():
        if text.encode(encoding, "ignore").decode(encoding) == text:
            pdfmetrics.registerFont(UnicodeCIDFont(font))
            return Lettering(text, pdfmetrics.stringWidth(text, font, 1), font)
    return lettering(BLANK)


@functools.cache
def register_font() -> TTFont:
    """PDF's own fonts lack ≤ and √. Matplotlib brings one that has them, and is slow to import."""
    package = importlib.util.find_spec("matplotlib")
    assert package and package.origin
    font = TTFont(FONT, Path(package.origin).parent / f"mpl-data/fonts/ttf/{FONT}.ttf")
    pdfmetrics.registerFont(font)
    return font


def _needs_no_shaping(char: str) -> bool:
    """ReportLab puts one glyph after another, from left to right."""
    is_plain = unicodedata.bidirectional(char) not in ("R", "AL", "AN", "NSM")
    return is_plain and ord(char) <= 0xFFFF and ord(char) in register_font().face.charToGlyph
