"""What every printed deck shares: paper, type, and a grid of cards with lines to cut along."""

import functools
import importlib.util
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeVar

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

Paper = Literal["a4", "letter"]
T = TypeVar("T")

MM: float = mm
FONT = "DejaVuSans"
_PAPERS = {"a4": A4, "letter": LETTER}

rl_config.useA85 = False  # this wrapping makes pictures a quarter larger, and is slow


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float

    def inset(self, margin: float) -> "Box":
        return Box(self.x + margin, self.y + margin, self.width - 2 * margin, self.height - 2 * margin)

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2


class Pages:
    def __init__(self, title: str, paper: Paper, footer: str) -> None:
        _register_font()
        self.width, self.height = map(float, _PAPERS[paper])
        self._footer = footer
        self._file = io.BytesIO()
        self.canvas = Canvas(self._file, _PAPERS[paper], invariant=True, initialFontName=FONT)
        self.canvas.setTitle(title)
        self.canvas.setAuthor("")
        self.canvas.setCreator("Empty Seat")

    def grid(
        self, cards: Sequence[T], columns: int, rows: int, size: tuple[float, float]
    ) -> Iterator[tuple[T, Box]]:
        """Cards touch, so that one straight cut parts two rows."""
        width, height = size
        left, top = (self.width - columns * width) / 2, (self.height + rows * height) / 2 + 2 * MM
        for start in range(0, len(cards), columns * rows):
            for index, card in enumerate(cards[start : start + columns * rows]):
                row, column = divmod(index, columns)
                box = Box(left + column * width, top - (row + 1) * height, width, height)
                self.outline(box)
                yield card, box
            self.turn()

    def outline(self, box: Box) -> None:
        self.canvas.setStrokeGray(0.6)
        self.canvas.setLineWidth(0.4)
        self.canvas.rect(box.x, box.y, box.width, box.height)

    def write(self, text: str, x: float, y: float, size: float, width: float) -> None:
        """Centred on `x`, and made smaller if it would be wider than `width`."""
        self.canvas.setFont(FONT, min(size, width / max(text_width(text), 0.01)))
        self.canvas.drawCentredString(x, y, text)

    def turn(self) -> None:
        self.canvas.setFillGray(0.4)
        footer = f"{self._footer} · {self.canvas.getPageNumber()}"
        self.write(footer, self.width / 2, 8 * MM, 7, self.width - 20 * MM)
        self.canvas.showPage()

    def finish(self) -> bytes:
        self.canvas.save()
        return self._file.getvalue()


def text_width(text: str) -> float:
    """In ems."""
    return float(pdfmetrics.stringWidth(text, FONT, 1))


@functools.cache
def _register_font() -> None:
    """PDF's own fonts lack ≤ and √. Matplotlib brings one that has them, and is slow to import."""
    package = importlib.util.find_spec("matplotlib")
    assert package and package.origin
    pdfmetrics.registerFont(TTFont(FONT, Path(package.origin).parent / f"mpl-data/fonts/ttf/{FONT}.ttf"))
