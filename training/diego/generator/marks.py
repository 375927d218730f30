"""A card in the making: each bit of text with its tag, and after each span the operation that joins it."""

import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from emptyseat.models.diego.reader.tags import WORD
from emptyseat.models.diego.reader.tokens import LAYOUT

# A space has no tag. A join has no text, and a `Join` in place of its tag.
Marks = list[tuple[str, str]]
SPACE, HYPHEN = (" ", ""), ("-", "hyphen")
WORDS: dict[str, Any] = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))


class Join(NamedTuple):
    """It takes the last `operands` spans, and `lead` words before them.

    It `is_open` if nothing shows where its last operand ends, as in `le double de 3 plus 4`.
    """

    operation: str
    operands: int
    lead: int
    is_open: bool

    @classmethod
    def of(cls, tag: str) -> "Join":
        operation, operands, lead, is_open = tag.split("|")
        return cls(operation, int(operands), int(lead), bool(is_open))


def joined(operation: str, marks: Marks, operands: int = 2, lead: int = 0, is_open: bool = False) -> Marks:
    return [*marks, ("", f"{operation}|{operands}|{lead}|{'open' * is_open}")]


def spaced(*parts: Marks) -> Marks:
    return [mark for part in parts if part for mark in (SPACE, *part)][1:]


def infixed(operation: str, left: Marks, words: Marks, right: Marks) -> Marks:
    return joined(operation, spaced(left, words, right))


def prefixed(operation: str, words: Marks, operand: Marks, gap: bool = True) -> Marks:
    return joined(operation, spaced(words, operand) if gap else words + operand, 1, words_in(words))


def suffixed(operation: str, operand: Marks, words: Marks, gap: bool = True) -> Marks:
    return joined(operation, spaced(operand, words) if gap else operand + words, 1)


def words_in(marks: Marks) -> int:
    return sum(tag not in ("", "hyphen") and text not in LAYOUT for text, tag in marks)


def without_joins(marks: Marks) -> Marks:
    return [mark for mark in marks if mark[0]]


def last_of(marks: Marks) -> tuple[str, str]:
    return next(mark for mark in reversed(marks) if mark[0])


def has_tag(marks: Marks, *tags: str) -> bool:
    return any(tag in tags for _, tag in marks)


def parse_phrase(phrase: str) -> Marks:
    """From `word:tag word`, in which `~` joins two with no space."""
    marks: Marks = []
    for word in phrase.split():
        marks += [SPACE] * bool(marks)
        for part in word.split("~"):
            text, _, tag = part.partition(":")
            marks.append((text, tag or WORD))
    return marks
