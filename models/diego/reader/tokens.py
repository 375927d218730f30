"""Tagged pieces gathered into tokens. Digits are copied from the text, never predicted."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from emptyseat.engine.diego.expression import (
    Expression,
    Number,
    Operation,
    continued,
    integer,
)
from emptyseat.engine.errors import InputError
from emptyseat.models.diego.reader.fillers import roles_of
from emptyseat.models.diego.reader.pieces import Piece
from emptyseat.models.diego.reader.tags import CARDINALS, COPY_TAGS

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
# `augmenté de`, `lots of`, `out of`, `to the power of`, `la somme de 1 et de 2`.
_TAKE_OF = ("increased", "taken_from", "times", "over", "power", "and")
# What follows the first number of a command: `multiply 1 plus 2 by 3` is (1 + 2) × 3.
_COMMAND_LINKS = ("from", "to", "by", "off", "de", "a", "par")
_WRITTEN_NUMBER = re.compile(
    r"""(?P<whole>d(?:gd|m)*)?
        (?:\.(?=[dov(])(?P<decimals>dm*)?(?P<period>o|\(d\)|(?:v(?:\(d\)|d))(?:d?v(?:\(d\)|d))?|…)?)?
        (?P<exponent>e[+-]?d)?""",
    re.VERBOSE,
)


@dataclass(slots=True, eq=False)
class Token:
    """`tie` is the tag of what binds it to the word before: a hyphen, or the `and` inside a number."""

    tag: str
    text: str
    spaced: bool = False
    tie: str = ""
    value: Expression | None = None


def unreadable(cause: str = "its parts do not make a number") -> InputError:
    return InputError("unreadable_card", cause)


def tokens_of(pieces: Sequence[Piece], tags: Sequence[str]) -> list[Token]:
    """Numbers in digits become one `number` token, and `¾` or `⁷⁄₄` one `fraction` token."""
    loose = list(_in_context(_copy(pieces, roles_of(pieces, tags))))
    letters = "".join(
        "?" if token.tag == "open" and token.spaced else _LETTERS.get(token.tag, "?") for token in loose
    )
    tokens: list[Token] = []
    at, tie = 0, ""
    while at < len(loose):
        token, size = loose[at], 1
        after_word = bool(tokens) and tokens[-1].value is None and tokens[-1].text.isalpha()
        if token.tag in ("hyphen", "join"):
            if not tokens or at + 1 == len(loose) or not (after_word or loose[at + 1].text.isalpha()):
                raise unreadable()
            at, tie = at + 1, "join" if tie == "join" else token.tag
            continue
        found = _WRITTEN_NUMBER.match(letters, at)
        # After a word, the point belongs to the words: `deux virgule 5`.
        if found and (found["whole"] or ((found["decimals"] or found["period"]) and not _ends_count(tokens))):
            size = found.end() - at
            text = "".join(part.text for part in loose[at : at + size])
            token = Token("number", text, token.spaced, value=_written_number(found, loose))
        elif [part.tag for part in loose[at : at + 3]] == ["raised", "bar", "lowered"]:
            token, size = _fraction(token.text, loose[at + 2].text), 3
        elif token.tag == "vulgar":
            token = _fraction(*token.text.split("⁄"))
        elif token.tag == "lowered" and tokens and tokens[-1].tag == "bar":
            token = Token("number", token.text, value=Number(token.text))
        token.tie, tie = tie, ""
        tokens.append(token)
        at += size
    return tokens


def _in_context(tokens: Sequence[Token]) -> Iterator[Token]:
    """Settles the few roles that hang on a neighbour's digits or tag."""
    is_list = any(token.tag in ("sum", "product", "mean") for token in tokens)
    for at, token in enumerate(tokens):
        before, after = tokens[at - 1].tag if at else "", tokens[at + 1 : at + 3]
        if token.tag == "of" and before in _TAKE_OF:
            continue
        if token.tag == "root" and "cube_root" in (before, after and after[0].tag):
            continue
        if token.tag == "times" and token.text == "." and not _is_power_of_ten(after):
            raise unreadable()
        is_and = token.tag == "join" and after and after[0].tag in ("a", "half", "quarter")
        is_comma = is_list and token.text == "," and after and after[0].spaced  # `la somme de 2, 3 et 4`
        yield replace(token, tag="and") if is_and or is_comma else token


def _is_power_of_ten(tokens: Sequence[Token]) -> bool:
    """Only there is a point a times sign, as in the French `1,75.10²`."""
    return len(tokens) == 2 and tokens[0].text == "10" and tokens[1].tag in ("power", "raised")


def _ends_count(tokens: Sequence[Token]) -> bool:
    return bool(tokens) and tokens[-1].tag in CARDINALS


def _copy(pieces: Sequence[Piece], tags: Sequence[str]) -> list[Token]:
    tokens: list[Token] = []
    adjacent = in_command = False
    has_digits = any(piece.kind == "digits" for piece in pieces)
    for piece, tag in zip(pieces, tags, strict=True):
        text = piece.text
        if tag == "skip":
            adjacent = False
            continue
        if tag == "command":
            tag, text, in_command = "open", "(", True
        elif in_command and piece.role not in ("", "of") and text.lower() in _COMMAND_LINKS:
            tokens.append(Token("close", ")"))
            in_command = False
        if tag == "letter_o" and has_digits and not text.strip("oO"):
            tag, text = "digits", "0" * len(text)
        elif tag == "letter_l" and has_digits and text in ("l", "I"):
            tag, text = "digits", "1"
        elif piece.kind == "overlined":
            tag, text = piece.kind, "".join(filter(str.isdigit, text))
        elif piece.kind in ("raised", "lowered", "vulgar"):
            tag, text = piece.kind, unicodedata.normalize("NFKC", text).replace("−", "-")
        spaced = piece.spaced or not adjacent
        if tag in COPY_TAGS and not spaced and tokens[-1].tag in COPY_TAGS:
            tokens[-1].text += text
        else:
            tokens.append(Token(tag, text, spaced))
        adjacent = True
    return tokens


def _written_number(found: re.Match[str], loose: Sequence[Token]) -> Expression:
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


def _fraction(top: str, bottom: str) -> Token:
    return Token("fraction", f"{top}/{bottom}", value=Operation("/", integer(int(top)), Number(bottom)))
