"""Sets a card in a box, on as many lines as it needs."""

from collections.abc import Sequence

from reportlab.pdfgen.canvas import Canvas

from emptyseat.engine.diego.typeset import Part
from emptyseat.service.diego.printing.card_text import SPACE, Word
from emptyseat.service.printing.lettering import lettering
from emptyseat.service.printing.pages import Box

Line = list[Part]

# In ems.
_AXIS = 0.31  # the height of a minus sign, and so of a fraction's bar
_DIGIT = 0.73
_GAP = 0.17
_RAISED = 0.65
_LINE, _LINE_WITH_FRACTION = 1.3, 2.3

_SHRINK_BEFORE_WRAPPING = 0.6
_SHRINK_STEP = 0.94


def draw_maths(canvas: Canvas, words: Sequence[Word], box: Box, largest: float) -> None:
    """Centred in `box`, as large as fits."""
    size, lines = _fitted(words, box, largest)
    canvas.saveState()
    canvas.translate(*box.centre)
    canvas.scale(size, size)
    canvas.setStrokeGray(0)
    canvas.setLineWidth(0.06)
    top = sum(map(_height, lines)) / 2
    for line in lines:
        x, y = -_width(line) / 2, top - _height(line) / 2 - _AXIS
        for part in line:
            _draw(canvas, part, x, y)
            x += _width([part])
        top -= _height(line)
    canvas.restoreState()


def height_needed(words: Sequence[Word], width: float, size: float) -> float:
    return size * sum(map(_height, _wrapped(words, width / size)))


def _fitted(words: Sequence[Word], box: Box, largest: float) -> tuple[float, list[Line]]:
    whole = [part for word in words for part in word]
    size = min(largest, box.width / max(_width(whole), 1), box.height / _height(whole))
    if size >= _SHRINK_BEFORE_WRAPPING * largest:
        return size, [whole]
    size = (1 + _SHRINK_BEFORE_WRAPPING) / 2 * largest
    while True:
        lines = _wrapped(words, box.width / size)
        if size * max(map(_width, lines)) <= box.width and size * sum(map(_height, lines)) <= box.height:
            return size, lines
        size *= _SHRINK_STEP


def _wrapped(words: Sequence[Word], width: float) -> list[Line]:
    lines: list[Line] = [[]]
    used = 0.0
    for word in words:
        if word != SPACE and lines[-1] and used + _width(word) > width:
            lines.append([])
            used = 0
        lines[-1] += word
        used += _width(word)
    return [line[:-1] if tuple(line[-1:]) == SPACE else line for line in lines]


def _height(line: Line) -> float:
    return _LINE_WITH_FRACTION if any(part.kind == "fraction" for part in line) else _LINE


def _width(parts: Sequence[Part]) -> float:
    widths = ((part.kind, lettering(part.text).width, lettering(part.other).width) for part in parts)
    return sum(max(a, b) + 2 * _GAP if kind == "fraction" else a + _RAISED * b for kind, a, b in widths)


def _draw(canvas: Canvas, part: Part, x: float, y: float) -> None:
    first, second, width = lettering(part.text), lettering(part.other), _width([part])
    if part.kind == "fraction":
        first.draw(canvas, x + (width - first.width) / 2, y + _AXIS + 1.2 * _GAP, 1)
        canvas.line(x + _GAP / 2, y + _AXIS, x + width - _GAP / 2, y + _AXIS)
        second.draw(canvas, x + (width - second.width) / 2, y + _AXIS - 1.2 * _GAP - _DIGIT, 1)
        return
    first.draw(canvas, x, y, 1)
    if part.kind == "power":
        second.draw(canvas, x + first.width, y + 0.42, _RAISED)
