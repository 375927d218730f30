"""A tracing as a picture of a given width and height."""

import io

from PIL import Image, ImageDraw

from emptyseat.models.dekalko.drawing import Strokes

_PEN = 1 / 200  # of the picture's longer side
_DRAFT_SIZE = 2048


def tracing_svg(strokes: Strokes, size: tuple[int, int]) -> bytes:
    # The first point comes twice, or a dot would not show.
    points = (" ".join(f"{x:.1f},{y:.1f}" for x, y in (stroke[0], *stroke)) for stroke in strokes)
    lines = "".join(f'<polyline points="{line}"/>\n' for line in points)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size[0]} {size[1]}"'
        f' fill="none" stroke="black" stroke-width="{max(size) * _PEN:.2f}"'
        f' stroke-linecap="round" stroke-linejoin="round">\n{lines}</svg>\n'
    ).encode()


def tracing_png(strokes: Strokes, size: tuple[int, int]) -> bytes:
    """It is drawn larger first, which smooths the lines."""
    zoom = max(1, _DRAFT_SIZE // max(size))
    sheet = Image.new("L", (size[0] * zoom, size[1] * zoom), "white")
    pen = ImageDraw.Draw(sheet)
    width = round(max(sheet.size) * _PEN)
    for stroke in strokes:
        pen.line((stroke * zoom).ravel().tolist(), "black", width, joint="curve")
        for end in stroke[[0, -1]] * zoom:
            pen.circle(end.tolist(), width / 2, "black")
    file = io.BytesIO()
    sheet.reduce(zoom).save(file, "PNG")
    return file.getvalue()
