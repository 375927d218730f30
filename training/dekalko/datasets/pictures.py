"""Pictures to trace for training, from icon sets, fonts, clip art and photos with masks."""

import functools
import io
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass
from pathlib import Path

import resvg_py
from PIL import Image, ImageDraw, ImageFont

from emptyseat.data.dekalko.deck_recipes import recipe
from emptyseat.data.dekalko.vocabulary import find, vocabulary
from emptyseat.data.images import open_image
from emptyseat.engine.errors import InputError

SIDE = 256
_STYLE_WORDS = re.compile(
    r"(-(outline|fill|filled|line|solid|bold|thin|light|duotone|variant|alt|simple|24px|negative|one|two|\d+))+$"
)
_VARIANTS_KEPT = 2
_DETAILED_SETS = ("noto", "fxemoji", "fluent-emoji", "twemoji", "emojione", "game-icons", "streamline-emojis")
_FOLDERS_OF_THINGS = {
    *("animals", "buildings", "containers", "education", "electronics", "food", "hardware", "holiday"),
    *("music", "office", "party", "plants", "sports", "tools", "toys", "transportation", "unsorted"),
}
_FOLDERS_OF_SIGNS = {"cards", "flags", "icons", "shapes", "special", "geography", "logos"}
_PICTOGRAPHS = (range(0x2600, 0x27C0), range(0x1F300, 0x1F700), range(0x1F900, 0x1FA00))


@dataclass(frozen=True)
class Picture:
    """A cut-out. Where its `name` does not settle `label`, `hints` are the labels that it mentions."""

    load: Callable[[], Image.Image]
    kind: str  # "photo", "illustration" or "icon"
    label: str | None
    hints: tuple[str, ...] = ()
    name: str | None = None  # its author's, where that can be trusted


def pictures_in(source: Path, things: Set[str] = frozenset()) -> Iterator[Picture]:
    """`things` are nouns beyond the vocabulary whose icons are wanted too."""
    if source.suffix.lower() in {".ttf", ".otf"} and source.is_file():
        return _glyphs(source)
    if not source.is_dir():
        raise InputError("cannot_read", f"{source} is not a folder of pictures, an icon set or a font.")
    if (source / "icons.json").is_file():
        return _icons(source, things)
    return _masked_photos(source) if any(source.glob("*/*.mask.png")) else _clip_art(source)


@functools.cache
def _english_names() -> dict[str, str]:
    names = {_words(name): word.en for word in vocabulary() for name in word.en_accepted}
    return names | {_words(word.en): word.en for word in vocabulary()}


def _words(name: str) -> str:
    return " ".join(re.findall("[a-z]+", name.lower()))


def _hints(name: str) -> tuple[str, ...]:
    words = _words(name).split()
    phrases = [" ".join(words[start : start + count]) for count in (1, 2, 3) for start in range(len(words))]
    forms = phrases + [phrase.removesuffix("s") for phrase in phrases]
    return tuple(sorted({_english_names()[form] for form in forms if form in _english_names()}))


def _icons(folder: Path, things: Set[str]) -> Iterator[Picture]:
    icon_set = json.loads((folder / "icons.json").read_text(encoding="utf-8"))
    detailed = icon_set["prefix"].startswith(_DETAILED_SETS)
    kept: Counter[str] = Counter()
    for name, icon in icon_set["icons"].items():
        if re.search("skin-tone|flag|-(light|medium|dark)$|person|man-|woman|button|arrow|with", name):
            continue
        subject = _words(_STYLE_WORDS.sub("", name))
        kept[subject] += 1
        box = [
            icon.get(key, icon_set.get(key, usual))
            for key, usual in (("left", 0), ("top", 0), ("width", 16), ("height", 16))
        ]
        load = functools.partial(_render_icon, icon["body"], box)
        label = _english_names().get(subject)
        if label or subject in things:
            if kept[subject] <= (_VARIANTS_KEPT if label else 1):
                yield Picture(load, "illustration" if detailed else "icon", label, name=subject)
        elif detailed and ((label := _head_noun(subject)) or _names_a_thing(subject, things)):
            yield Picture(load, "illustration", label, name=subject)


def _names_a_thing(name: str, things: Set[str]) -> bool:
    """`rolling pin` does. `grinning face` and `up pointing triangle` do not."""
    words = name.split()
    return len(words) == 2 and words[1] != "face" and words[1] in things


def _head_noun(name: str) -> str | None:
    """A `red apple` is an apple, and a `cat face` a cat."""
    if len(words := name.split()) != 2:
        return None
    noun = words[0] if words[1] in {"face", "head"} else words[1]
    return noun if _english_names().get(noun) == noun else None  # a synonym is too often another thing


def _render_icon(body: str, box: list[float]) -> Image.Image:
    view = " ".join(map(str, box))
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    svg = f'<svg {spaces} viewBox="{view}">{body}</svg>'
    png = resvg_py.svg_to_bytes(svg_string=svg, width=SIDE, skip_system_fonts=True)
    return Image.open(io.BytesIO(bytes(png))).convert("RGBA")


def _glyphs(file: Path) -> Iterator[Picture]:
    font = ImageFont.truetype(file, SIDE * 3 // 4)

    def render(character: str) -> Image.Image:
        sheet = Image.new("RGBA", (SIDE * 2, SIDE * 2))
        ImageDraw.Draw(sheet).text((SIDE, SIDE), character, "black", font, anchor="mm")
        return sheet.crop(sheet.getbbox())

    missing = render("\U0010fffd").tobytes()
    for character in (chr(code) for block in _PICTOGRAPHS for code in block):
        name = _words(unicodedata.name(character, ""))
        if len(name.split()) <= 2 and (hints := _hints(name)) and render(character).tobytes() != missing:
            load = functools.partial(render, character)
            yield Picture(load, "illustration", _english_names().get(name), hints, name)


def _masked_photos(folder: Path) -> Iterator[Picture]:
    def cut_out(photo: Path, mask: Path) -> Image.Image:
        picture = open_image(photo).convert("RGBA")
        picture.putalpha(open_image(mask).convert("L").resize(picture.size))
        return picture

    for photo in sorted(folder.glob("*/*.jpg")):
        mask = photo.with_suffix(".mask.png")
        word = find(photo.parent.name)
        if mask.is_file():
            label = word.en if word else photo.parent.name.replace("_", " ")
            yield Picture(functools.partial(cut_out, photo, mask), "photo", label)


def _clip_art(folder: Path) -> Iterator[Picture]:
    """File names are a poor guide here, so none gets a label from its name alone."""
    in_deck = {_words(Path(row.source).stem) for row in recipe("illustrations")}  # numbered siblings too
    for file in sorted(folder.rglob("*.png")):
        if _words(file.stem) in in_deck:
            continue
        folders = set(file.relative_to(folder).parts[:-1])
        hints = _hints(file.stem)
        if (
            not file.is_symlink()
            and not folders & _FOLDERS_OF_SIGNS
            and (hints or folders & _FOLDERS_OF_THINGS)
        ):
            yield Picture(functools.partial(open_image, file), "illustration", None, hints)
