"""`emptyseat trace`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from emptyseat.data.files import write_file
from emptyseat.engine.errors import InputError
from emptyseat.service.dekalko.commands.guesser import GuesserName

if TYPE_CHECKING:
    from emptyseat.models.dekalko.drawing import Strokes

Size = tuple[int, int]


def trace(
    photo: Annotated[Path, typer.Argument(metavar="PHOTO", help="A photo, or a cut-out with transparency.")],
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write a .json, .svg or .png file. Default: print JSON."),
    ] = None,
    label: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="What the photo shows, to choose its subject and lines."),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="Another seed gives another tracing.")] = 0,
    model: GuesserName = None,
) -> None:
    """Trace a photo as a bot would: at most 30 strokes, in drawing order, in the photo's pixels."""
    from emptyseat.service.dekalko.tracing_pictures import tracing_png, tracing_svg

    writers = {".json": _json, ".svg": tracing_svg, ".png": tracing_png}
    write = writers.get((out.suffix.lower() if out else "") or ".json")
    if write is None:
        raise InputError("unknown_format", f"Cannot write {out}: its name must end in .json, .svg or .png.")
    if out and out.exists() and photo.exists() and out.samefile(photo):
        raise InputError("cannot_write", f"Writing {out} would replace the photo: choose another name.")

    import numpy as np

    from emptyseat.data.dekalko.label_lists import is_list_file
    from emptyseat.data.images import open_image
    from emptyseat.models.dekalko.guesser.guesser import load_guesser
    from emptyseat.models.dekalko.tracer.by_name import NamedPhotoTracer
    from emptyseat.models.dekalko.tracer.contours import find_contours
    from emptyseat.models.dekalko.tracer.segmenter import segmenter_for
    from emptyseat.models.dekalko.tracer.tracing import Tracer

    if label and is_list_file(label):
        raise InputError(
            "bad_labels", f"--label takes the name of what the photo shows, not a file: {label}."
        )
    image, name, guesser = open_image(photo), (label or "").strip() or None, load_guesser(model)
    if name:
        contours = NamedPhotoTracer(guesser, segmenter_for(guesser), image, {"en": name}).trace()
    else:
        contours = find_contours(image)
    strokes = Tracer(guesser).trace(contours, np.random.default_rng(seed), label=name)
    if out:
        write_file(out, write(strokes, contours.size))
    else:
        typer.echo(write(strokes, contours.size), nl=False)


def _json(strokes: "Strokes", size: Size) -> bytes:
    from emptyseat.models.dekalko.drawing import to_layout

    fields = {"width": size[0], "height": size[1], "strokes": to_layout(strokes)}
    return json.dumps(fields, separators=(",", ":")).encode() + b"\n"
