"""Tagged pieces gathered into tokens. Digits are copied from the text, never predicted."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from emptyseat.engine.diego.expression import Expression, Number, Operation, continued, integer
from emptyseat.models.diego.reader.meaning import Meaning, of_digits, of_word, require, unreadable
from emptyseat.models.diego.reader.pieces import Piece
from emptyseat.models.diego.reader.quantities import stacked
from emptyseat.models.diego.reader.tags import COPY_TAGS, NUMBER_TAGS, SIGN_TAGS, WORD

_COMMANDS = ("$", "!", "left", "right", "displaystyle", "text", "textbf", "mathbf", "mathrm", "boxed")
LAYOUT = frozenset(("$", *(f"\\{name}" for name in (*_COMMANDS, "num", "np", "nombre"))))
"""LaTeX that changes only how a card looks."""
_NUMBER_TAGS = frozenset(NUMBER_TAGS)
# A written number, as a pattern over one letter for each piece.
_LETTERS = {
    "digits": "d",
    "more_digits": "m",
    "point": ".",
    "group": "g",
    "overlined": "o",
    "overline": "v",
    "open": "(",
    "left_square": "(",
    "close": ")",
    "right_square": ")",
    "dots": "…",
    "exponent": "e",
    "plus": "+",
    "minus": "-",
}
_WRITTEN_NUMBER = re.compile(
    r"""(?P<whole>d(?:gd|m)*)?
        (?:\.(?=[dov(])(?P<decimals>dm*)?(?P<period>o|\(d\)|(?:v(?:\(d\)|d))(?:d?v(?:\(d\)|d))?|…)?)?
        (?P<exponent>e[+-]?d)?""",
    re.VERBOSE,
)


class Sense(NamedTuple):
    """What a piece is taken for. `word` is the word meant, where the tag is `WORD`."""

    tag: str
    word: str = ""


class Token(NamedTuple):
    """A number with its `meaning`, or else a word or sign with its `symbol`.

    `tie` is what stands between it and the token before. `traits` is all that the parser sees of it.
    """

    symbol: str
    meaning: Meaning | None
    tie: str
    traits: str
    start: int


@dataclass(slots=True)
class _Part:
    tag: str
    text: str
    spaced: bool
    start: int


def traits_of(meaning: Meaning, tie: str) -> str:
    """Of a number, the network sees its kind and its rough size."""
    whole, unit = meaning.whole, meaning.unit
    size = "" if whole is None else whole if whole < 2 else 10 ** min(len(str(whole)), 4 if unit == 1 else 13)
    counts = (
        unit.numerator if unit.denominator == 1 else f"1/{unit.denominator % 10 and min(unit.denominator, 5)}"
    )
    flags = "is:plural" * meaning.plural, "is:named" * meaning.named, "has:room" * bool(meaning.room)
    return " ".join((f"kind:{meaning.kind} size:{size} ends:{meaning.term} unit:{counts} tie:{tie}", *flags))


def tokens_of(pieces: Sequence[Piece], senses: Sequence[Sense]) -> list[Token]:
    parts = _copy(pieces, senses)
    letters = "".join(
        "?" if part.tag == "open" and part.spaced else _LETTERS.get(part.tag, "?") for part in parts
    )
    tokens: list[Token] = []
    at = 0
    while at < len(parts):
        tie = "space" if parts[at].spaced else "none"
        if parts[at].tag == "hyphen":
            require(
                0 < at < len(parts) - 1 and (parts[at - 1].text.isalpha() or parts[at + 1].text.isalpha())
            )
            at, tie = at + 1, "hyphen"
        part = parts[at]
        meaning, size = _copied_number(parts, letters, at)
        if meaning:
            tokens.append(Token("", meaning, tie, traits_of(meaning, tie), part.start))
        elif part.tag in _NUMBER_TAGS:
            meaning, traits = _number_word(part.tag, part.text.lower(), tie)
            tokens.append(Token("", meaning, tie, traits, part.start))
        else:
            symbol = _symbol(part, parts[at + 1 : at + 3])
            traits = symbol if symbol.isalpha() else f"{symbol} is:sign tie:{tie}"
            tokens.append(Token(symbol, None, tie, traits, part.start))
        at += size
    return tokens


@lru_cache(maxsize=4096)
def _number_word(tag: str, word: str, tie: str) -> tuple[Meaning, str]:
    meaning = of_word(tag, word)
    return meaning, f"{traits_of(meaning, tie)} tag:{tag}"


def _symbol(part: _Part, after: Sequence[_Part]) -> str:
    if part.tag == "times" and part.text == ".":  # only in the French `1,75.10²`
        require(len(after) == 2 and after[0].text == "10" and after[1].tag in ("power", "raised"))
    if part.tag == "bar" and part.spaced:
        return "<spaced_bar>"
    return part.text if part.tag == WORD or part.text in "{}" else f"<{part.tag}>"


def _copied_number(parts: Sequence[_Part], letters: str, at: int) -> tuple[Meaning | None, int]:
    """The number in digits that starts here, if any, and how many parts it takes."""
    part, found = parts[at], _WRITTEN_NUMBER.match(letters, at)
    if found and (found["whole"] or found["decimals"] or found["period"]):
        return of_digits(_written_number(found, parts)), found.end() - at
    if part.tag == "raised":
        if [one.tag for one in parts[at + 1 : at + 3]] == ["bar", "lowered"]:
            return stacked(of_digits(integer(int(part.text))), of_digits(Number(parts[at + 2].text))), 3
        return Meaning("raised", integer(int(part.text)), int(part.text)), 1
    if part.tag == "vulgar":
        return stacked(*(of_digits(Number(term)) for term in part.text.split("⁄"))), 1
    if part.tag == "lowered" and at and parts[at - 1].tag == "bar":
        return of_digits(Number(part.text)), 1
    require(part.tag == WORD or part.tag in SIGN_TAGS or part.tag in _NUMBER_TAGS)
    return None, 1


def _copy(pieces: Sequence[Piece], senses: Sequence[Sense]) -> list[_Part]:
    parts: list[_Part] = []
    has_digits, after_layout = any(piece.kind == "digits" for piece in pieces), True
    for piece, (tag, word) in zip(pieces, senses, strict=True):
        text = word or piece.text
        if piece.text in LAYOUT or (tag, word) == (WORD, ""):
            after_layout = True
            continue
        if tag == "letter_o" and has_digits and not text.strip("oO"):
            tag, text = "digits", "0" * len(text)
        elif tag == "letter_l" and has_digits and text in ("l", "I"):
            tag, text = "digits", "1"
        elif piece.kind == "overlined":
            tag, text = piece.kind, "".join(filter(str.isdigit, text))
        elif piece.kind in ("raised", "lowered", "vulgar"):
            tag, text = piece.kind, unicodedata.normalize("NFKC", text).replace("−", "-")
        if tag in COPY_TAGS and not (piece.spaced or after_layout) and parts[-1].tag in COPY_TAGS:
            parts[-1].text += text
        else:
            parts.append(_Part(tag, text, piece.spaced or after_layout, piece.start))
        after_layout = False
    return parts


def _written_number(found: re.Match[str], loose: Sequence[_Part]) -> Expression:
    def runs(part: str) -> list[str]:
        start, end = found.span(part)
        return [token.text for token in loose[max(start, 0) : max(end, 0)] if token.text.isdigit()]

    groups, decimal_groups = runs("whole") or ["0"], runs("decimals")
    if len(groups) > 1 and (len(groups[0]) > 3 or groups[0][0] == "0" or {*map(len, groups[1:])} != {3}):
        raise unreadable("its digits are not grouped in threes")
    if len(decimal_groups) > 1 and ({*map(len, decimal_groups[:-1])} != {3} or len(decimal_groups[-1]) > 3):
        raise unreadable("its digits are not grouped in threes")
    marks = [token for token in loose[found.start() : found.end()] if token.tag in ("group", "point")]
    if len({mark.text for mark in marks}) != len({mark.tag for mark in marks}):
        raise unreadable("its commas and points do not agree")
    whole, decimals = "".join(groups), "".join(decimal_groups)
    number = (
        continued(whole, decimals)
        if found["period"] == "…"
        else Number(whole, decimals, "".join(runs("period")))
    )
    if not found["exponent"]:
        return number
    exponent = int(runs("exponent")[0]) * (-1 if "-" in found["exponent"] else 1)
    return Operation("×", number, Operation("^", integer(10), integer(exponent)))
