"""Which card a person means by what they typed. Only the spelling is looked at, never the value."""

import re
from collections.abc import Sequence
from unicodedata import combining, normalize

from emptyseat.engine.diego.expression import MAX_LENGTH
from emptyseat.engine.diego.spelling import tidy
from emptyseat.engine.errors import IllegalMoveError

_THOUSANDS = re.compile(r"(?<=\d) (?=\d{3}(?![\d/]))")
_SPACES = re.compile(r"(?<!\d) | (?!\d)")  # but for that of `1 3/4`, which is not `13/4`
_WORD_HYPHENS = re.compile(r"(?<=[^\W\d])-(?=[^\W\d])")
_BRACKETED_EXPONENT = re.compile(r"\^\((-?\d+)\)")
_INTERVAL_SLOT = re.compile(r"(?<=[<≤])[/…?×n□._]+(?=[<≤])")


def card_typed_as(typed: str, cards: Sequence[str]) -> str:
    """`1 + 7` for `1+7`. Text that fits no card comes back as it is, for the rules to refuse."""
    if typed in cards or len(typed) > MAX_LENGTH:
        return typed
    for spelling in (_spaced_alike, _spelt_alike):
        fitting = sorted({card for card in cards if spelling(card) == spelling(typed)})
        if len(fitting) > 1:
            raise IllegalMoveError("ambiguous_card", f"That could be {' or '.join(map(repr, fitting))}.")
        if fitting:
            return fitting[0]
    return typed


def _spaced_alike(text: str) -> str:
    return _SPACES.sub("", " ".join(text.split()))


def _spelt_alike(text: str) -> str:
    signs = tidy(_WORD_HYPHENS.sub(" ", text.casefold()))
    letters = "".join(char for char in normalize("NFD", signs) if not combining(char))
    closed_up = _spaced_alike(_THOUSANDS.sub("", letters))
    return _INTERVAL_SLOT.sub("…", _BRACKETED_EXPONENT.sub(r"^\1", closed_up)).replace(",", ".")
