"""Phrases whose words mean something else together, such as `au moins`. They overrule the network."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from emptyseat.models.diego.reader.lexicon import SET_PHRASES
from emptyseat.models.diego.reader.pieces import Piece, normalise, split

IN_PHRASE = "in_phrase"
"""The role of a phrase's other words: one of them carries the meaning of all."""
_LONGEST_GAP = 24
_ELIDED_QUE = re.compile(r"\bqu['’]", re.IGNORECASE)


class _Word(NamedTuple):
    spellings: list[str]
    role: str
    after_gap: bool


def pieces_of(text: str) -> list[Piece]:
    """A card's pieces. Those of a set phrase have their role."""
    pieces = split(_ELIDED_QUE.sub("que ", normalise(text)))
    words = ["<start>", *(piece.text.lower() for piece in pieces), "<end>"]
    roles: dict[int, str] = {}
    for at, word in enumerate(words):
        for phrase in _by_first_word().get(word, ()):
            if not roles.get(at) and (found := _match(phrase, words, at)):
                roles = found | roles
    return [
        piece._replace(role=roles[at]) if at in roles else piece for at, piece in enumerate(pieces, start=1)
    ]


def _match(phrase: Sequence[_Word], words: Sequence[str], at: int) -> dict[int, str] | None:
    roles = {}
    for word in phrase:
        places = range(at + word.after_gap, min(at + 1 + _LONGEST_GAP * word.after_gap, len(words)))
        place = next((place for place in places if words[place] in word.spellings), None)
        if place is None:
            return None
        roles[place], at = word.role, place + 1
    return roles


@cache
def _by_first_word() -> dict[str, list[list[_Word]]]:
    """The longest phrase comes first."""
    index: dict[str, list[list[_Word]]] = {}
    for written in sorted(SET_PHRASES, key=lambda written: -len(written.split())):
        phrase, after_gap = [], False
        for part in normalise(written).split():
            spellings, _, role = part.partition(":")
            if part != "…":
                phrase.append(_Word(spellings.split("/"), role or IN_PHRASE, after_gap))
            after_gap = part == "…"
        for spelling in phrase[0].spellings:
            index.setdefault(spelling, []).append(phrase)
    return index
