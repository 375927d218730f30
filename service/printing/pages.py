"""What every printed deck shares: paper, type, and a grid of cards with lines to cut along."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from emptyseat.engine.yielding import giving_way
from emptyseat.service.decks import Paper
from emptyseat.service.printing.lettering import FONT, lettering, register_font

T = TypeVar("T")

MM: float = mm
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
    def __init__(self, title: str, paper: Paper, footer: Sequence[str]) -> None:
        register_font()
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
            for index, card in enumerate(giving_way(cards[start : start + columns * rows])):
                row, column = divmod(index, columns)
                box = Box(left + column * width, top - (row + 1) * height, width, height)
                self.outline(box)
                yield card, box
            self.turn()

    def outline(self, box: Box) -> None:
        self.canvas.setStrokeGray(0.6)
        self.canvas.setLineWidth(0.4)
        self.canvas.rect(box.x, box.y, box.width, box.height)

    def write(self, texts: str | Sequence[str], x: float, y: float, size: float, width: float) -> None:
        """Centred on `x`, and made smaller if it would be wider than `width`.

        Several texts are set one by one, so that a name written from right to left reorders no other.
        """
        pieces = [lettering(text) for text in ([texts] if isinstance(texts, str) else texts)]
        ems = sum(piece.width for piece in pieces)
        size = min(size, width / max(ems, 0.01))
        x -= size * ems / 2
        for piece in pieces:
            piece.draw(self.canvas, x, y, size)
            x += size * piece.width

    def turn(self) -> None:
        self.canvas.setFillGray(0.4)
        footer = [piece for text in self._footer for piece in (text, " · ")]
        self.write(
            [*footer, str(self.canvas.getPageNumber())], self.width / 2, 8 * MM, 7, self.width - 20 * MM
        )
        self.canvas.showPage()

    def finish(self) -> bytes:
        self.canvas.save()
        return self._file.getvalue()
