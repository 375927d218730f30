"""Makes the built-in decks from Debian's packages. Each has a `recipe.tsv`: label, source file, answers."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from emptyseat.data.dekalko.deck import BUILT_IN_FOLDER, PhotoCard
from emptyseat.data.dekalko.deck_making import PHOTO_SIZE, make_card
from emptyseat.data.images import open_image
from emptyseat.data.sheets import read_rows
from emptyseat.engine.errors import InputError


class Source(NamedTuple):
    package: str
    folder: Path
    side: int = PHOTO_SIZE  # of the cards, in pixels


SOURCES = {
    "everyday": Source(
        "ruby-gemojione", Path("/usr/share/rubygems-integration/all/gems/gemojione-3.3.0/assets/svg"), 640
    ),
    "photos": Source("tuxpaint-stamps-default", Path("/usr/share/tuxpaint/stamps")),
    "illustrations": Source("openclipart-svg", Path("/usr/share/openclipart/svg")),
}


@dataclass(frozen=True)
class RecipeRow:
    label: str
    source: str  # under the package's folder
    also_accepted: tuple[str, ...]


def recipe(deck: str) -> list[RecipeRow]:
    _, *rows = read_rows(BUILT_IN_FOLDER / deck / "recipe.tsv", separator="\t")
    return [
        RecipeRow(label, source, tuple(more[0].split("|")) if more else ())
        for label, source, *more in (row.cells for row in rows)
    ]


def cards_from_recipe(deck: str) -> Iterator[PhotoCard]:
    package, folder, side = SOURCES[deck]
    if not folder.is_dir():
        raise InputError("no_source", f"The deck {deck} is made from Debian's {package}: install it first.")
    made = Counter[str]()
    for row in recipe(deck):
        made[row.label] += 1
        card_id = re.sub(r"\W+", "-", f"{deck} {row.label.lower()} {made[row.label]}")
        picture = _picture(folder / row.source, side)
        yield make_card(card_id, picture, {"en": row.label}, row.also_accepted, side)


def _picture(path: Path, side: int) -> Image.Image:
    if path.suffix != ".svg":
        return open_image(path)
    import resvg_py

    size = 2 * side  # the subject may fill only a part of its page
    return open_image(bytes(resvg_py.svg_to_bytes(svg_path=str(path), width=size, height=size, dpi=90)))
