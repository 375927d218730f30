"""A card cut into pieces (words, runs of digits, signs), and the characters that the reader sees of each."""

import re
import unicodedata
import zlib
from functools import lru_cache
from typing import NamedTuple

_PIECE = re.compile(
    r"""
      (?P<overlined>(?:[0-9][\u0304\u0305\u0332])+|[0-9]\u0307(?:[0-9]*\u0307)?)
    | (?P<digits>(?:[0-9](?![\u0304\u0305\u0307\u0332]))+)
    | (?P<raised>[⁺⁻]?[⁰¹²³⁴-⁹]+)
    | (?P<lowered>[₀-₉]+)
    | (?P<vulgar>[¼-¾⅐-⅞])
    | (?P<word>\\?[a-zA-Z]+)
    | (?P<sign>\.{2,}|_+|\*\*|[<>]=|\{[,.]\}|\\[^\s0-9]|\S)
    """,
    re.VERBOSE,
)
COPIED_KINDS = ("overlined", "digits", "raised", "lowered", "vulgar")
_ACCENT = re.compile("(?<=[a-zA-Z])[\u0300-\u036f]+")
_LATEX_SPACE = re.compile(r"\\[,;: ]|\\q?quad|(?<=\S)~(?=\S)")
_CONTRACTION = re.compile(r"(?<![^\W\d])(?:(du|des|aux?)\b(?!['’])|(d|j|qu|l(?!.0))['’])", re.IGNORECASE)
_IN_FULL = {
    "du": "de le",
    "des": "de les",
    "au": "à le",
    "aux": "à les",
    "d": "de ",
    "j": "je ",
    "l": "le ",
    "qu": "que ",
}
_LONGEST_WORD = 24


class Piece(NamedTuple):
    text: str
    kind: str
    spaced: bool
    start: int


def in_full(text: str) -> str:
    """With French contractions undone: half of `du` belongs to one phrase, and half to the next."""
    return _CONTRACTION.sub(lambda found: _IN_FULL[(found[1] or found[2]).lower()], text)


def pieces_of(text: str) -> list[Piece]:
    return split(normalise(in_full(normalise(text))))


def normalise(text: str) -> str:
    """Without accents, invisible characters, or other widths and scripts of the same character or space."""
    text = _LATEX_SPACE.sub(" ", text)
    if text.isascii():
        return text
    return _ACCENT.sub("", "".join(map(_plain, text)))


def split(text: str) -> list[Piece]:
    """The pieces of normalised text."""
    return [
        Piece(
            found[0], found.lastgroup or "", text[found.start() - 1 : found.start()].isspace(), found.start()
        )
        for found in _PIECE.finditer(text)
    ]


def shape(piece: Piece) -> str:
    """What the network is shown. It never sees a digit's value, so it can neither invent nor change one."""
    text = piece.text
    if piece.kind == "digits":
        size = min(len(text), 5)
        return ("0" if text[0] == "0" else "9") + "#" * (size - 1) + ("00" if text.endswith("00") else "")
    if piece.kind in COPIED_KINDS:
        return str(COPIED_KINDS.index(piece.kind))
    # `2 M` is two million and `2 m` is a length.
    return text if text in ("M", "B", "G", "T", "I") else text[:_LONGEST_WORD].lower()


@lru_cache(maxsize=20_000)
def features(shown: str, buckets: int) -> tuple[int, ...]:
    """Hashed runs of one to three characters, with the whole piece and its length."""
    marked = f"\x02{shown}\x03"
    runs = [marked[at : at + size] for size in (2, 3) for at in range(len(marked) - size + 1)]
    runs += [*shown, f"whole {shown}", f"again {shown}", f"length {len(shown)}"]
    return tuple(zlib.crc32(run.encode(errors="replace")) % buckets for run in runs)


def _plain(char: str) -> str:
    category = unicodedata.category(char)
    if category == "Cf":
        return ""
    if category == "Nd":
        return str(unicodedata.decimal(char))
    if char == "ß":
        return "ss"
    if "！" <= char <= "～" or char in "ﬁﬂ":
        return unicodedata.normalize("NFKC", char)
    return unicodedata.normalize("NFD", char) if char.isalpha() else char
