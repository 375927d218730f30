"""Sets a card as a schoolbook does: fractions stacked, powers raised."""

from collections.abc import Sequence

from reportlab.pdfgen.canvas import Canvas

from emptyseat.engine.diego.typeset import Part
from emptyseat.service.printing.pages import FONT, Box, text_width

# In ems.
_AXIS = 0.31  # the height of a minus sign, and so of a fraction's bar
_DIGIT = 0.73
_GAP = 0.17
_RAISED = 0.65


def draw_maths(canvas: Canvas, parts: Sequence[Part], box: Box, largest: float) -> None:
    """Centred in `box`, as large as fits."""
    parts = [Part(part.kind, part.text.replace("-", "−"), part.other.replace("-", "−")) for part in parts]
    width = sum(map(_width, parts))
    size = min(largest, box.width / width, box.height / 2)
    canvas.saveState()
    canvas.translate(*box.centre)
    canvas.scale(size, size)
    canvas.translate(-width / 2, -_AXIS)
    canvas.setStrokeGray(0)
    canvas.setLineWidth(0.06)
    for part in parts:
        _draw(canvas, part)
        canvas.translate(_width(part), 0)
    canvas.restoreState()


def _width(part: Part) -> float:
    if part.kind == "fraction":
        return max(text_width(part.text), text_width(part.other)) + 2 * _GAP
    return text_width(part.text) + _RAISED * text_width(part.other)


def _draw(canvas: Canvas, part: Part) -> None:
    canvas.setFont(FONT, 1)
    if part.kind == "fraction":
        width = _width(part)
        canvas.drawCentredString(width / 2, _AXIS + 1.2 * _GAP, part.text)
        canvas.line(_GAP / 2, _AXIS, width - _GAP / 2, _AXIS)
        canvas.drawCentredString(width / 2, _AXIS - 1.2 * _GAP - _DIGIT, part.other)
        return
    canvas.drawString(0, 0, part.text)
    if part.kind == "power":
        canvas.setFont(FONT, _RAISED)
        canvas.drawString(text_width(part.text), 0.42, part.other)
