"""Photos with a mask of their subject: `<label>/<n>.jpg` beside `<label>/<n>.mask.png`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from PIL import Image

from emptyseat.data.images import open_image
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.tracer.contours import Contours, contours_of

Split = Literal["train", "validation", "test"]


@dataclass(frozen=True)
class MaskedPhoto:
    label: str
    photo: Path
    mask: Path

    def open(self) -> tuple[Image.Image, Image.Image]:
        """The photo and its mask."""
        return open_image(self.photo), open_image(self.mask).convert("L")

    def traced(self) -> tuple[Image.Image, Contours]:
        """The photo and the contours of its mask."""
        image, mask = self.open()
        return image, contours_of(image, mask)


def masked_photos(folder: Path, split: Split) -> list[MaskedPhoto]:
    """Whole labels are held out, since a player's photo may show a kind of thing never seen in training."""
    masks = sorted(folder.glob("*/*.mask.png"))
    if not masks:
        raise InputError("no_photos", f"{folder} holds no file named <label>/<n>.mask.png.")
    held_out: dict[int, Split] = {3: "test", 7: "validation", 11: "test"}
    labels = sorted({mask.parent.name for mask in masks})
    chosen = {label for number, label in enumerate(labels) if held_out.get(number % 16, "train") == split}
    return [
        MaskedPhoto(
            mask.parent.name.replace("_", " "), mask.with_name(mask.name.replace(".mask.png", ".jpg")), mask
        )
        for mask in masks
        if mask.parent.name in chosen
    ]
