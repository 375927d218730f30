"""What each piece may be taken for. The tagger chooses among a word's senses, and adds none."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from emptyseat.engine.diego.expression import quote
from emptyseat.models.diego.reader.lexicon import (
    FIRST_FORM,
    LOOK_ALIKES,
    MISSPELLINGS,
    NOT_ALWAYS_NUMBERS,
    SIGNS,
    near_words,
    number_tags,
)
from emptyseat.models.diego.reader.meaning import unreadable
from emptyseat.models.diego.reader.pieces import Piece, normalise
from emptyseat.models.diego.reader.tagger import Floats
from emptyseat.models.diego.reader.tags import (
    COPY_TAGS,
    NUMBER_TAGS,
    SIGN_TAGS,
    TAG_INDEX,
    TAGS,
    WORD,
    WORD_OF_TAG,
)
from emptyseat.models.diego.reader.tokens import LAYOUT, Sense

_MOST_TAGGINGS = 8
# A long card gets fewer taggings, so that the work on a card is bounded.
_MOST_PIECES_PARSED = 160
_LEAST_PROBABILITY = 2e-3
_LONGEST_COMPOUND = 120
_TAGS_OF_LONG_WORDS = frozenset((*NUMBER_TAGS, "nth", "letter_o"))
_TAGS_OF_SIGNS = frozenset((*COPY_TAGS, *NUMBER_TAGS, *SIGN_TAGS))

Choices = dict[Sense, float]


class Tagging(NamedTuple):
    probability: float
    senses: tuple[Sense, ...]


class Vocabulary:
    """The lexicon's number words, the words of the known phrases, and the number words that a user taught.

    With `trusts_tagger`, a word in none of these has whatever tag the tagger gives it.
    """

    def __init__(
        self, phrase_words: Collection[str], own_words: Mapping[str, str], trusts_tagger: bool
    ) -> None:
        self._phrase_words, self._own_words, self._trusts_tagger = phrase_words, own_words, trusts_tagger
        listed = {word: {Sense(tag) for tag in tags} for word, tags in number_tags().items()}
        for word in (*phrase_words, *FIRST_FORM):
            if word.isalpha() and (first := FIRST_FORM.get(word, word)) in phrase_words:
                listed.setdefault(word, set()).add(Sense(WORD, first))
        self._sure = set(listed).difference(NOT_ALWAYS_NUMBERS).union(own_words)
        self._whole_words = frozenset(word for word in listed if len(word) > 1)
        for word, slips in MISSPELLINGS.items():
            for slip in map(normalise, slips):
                listed[slip] = listed.get(slip, set()) | listed.get(normalise(word), set())
        listed |= {word: {Sense(tag, word * (tag == WORD))} for word, tag in own_words.items()}
        self._spellings = tuple(listed)
        for tag, signs in SIGNS.items():
            for command in filter(lambda sign: sign[1:].isalpha(), signs):
                listed.setdefault(command, set()).add(Sense(tag))
        self._listed: dict[str, set[Sense]] = {word: set() for word in LOOK_ALIKES} | listed
        self._senses = lru_cache(8192)(self._senses_of)

    def is_sure_of(self, word: str) -> bool:
        return word.lower() in self._sure

    def taggings(self, pieces: Sequence[Piece], odds: Floats) -> list[Tagging]:
        """The likeliest ways to take all the pieces, best first."""
        most = max(1, min(_MOST_TAGGINGS, _MOST_PIECES_PARSED // len(pieces)))
        beam = [Tagging(1.0, ())]
        for piece, row in zip(pieces, odds, strict=True):
            choices = self.choices(piece, row)
            if sum(choices.values()) < _LEAST_PROBABILITY * 100:
                raise unreadable(f"{quote(piece.text)} is no part of a number here")
            beam = [
                Tagging(so_far * chance, (*senses, sense))
                for so_far, senses in beam
                for sense, chance in choices.items()
            ]
            if len(beam) > 1:
                beam.sort(reverse=True)
                beam = [
                    one for one in beam[:most] if one.probability >= _LEAST_PROBABILITY * beam[0].probability
                ]
        return beam

    def parted(self, pieces: Sequence[Piece], own: bool) -> list[Piece]:
        """With compounds cut into words: `einundzwanzig` into a user's `own`, or else `troisquarts`."""
        words = self._own_words if own else self._whole_words
        parts: list[Piece] = []
        for piece in pieces:
            is_new = piece.kind == "word" and words and piece.text.lower() not in self._listed
            first, *others = (is_new and cut_into(piece.text.lower(), words)) or [piece.text]
            parts += piece._replace(text=first), *(piece._replace(text=word, spaced=True) for word in others)
        return parts

    def choices(self, piece: Piece, row: Floats) -> Choices:
        word = piece.text.lower()
        if piece.text in LAYOUT:
            return {Sense(WORD): 1.0}
        is_long_word = piece.kind == "word" and len(word) > 1
        if is_long_word and word in self._sure:
            senses = self._listed[word]
            odds = {sense: float(row[TAG_INDEX[sense.tag]]) + 1e-9 for sense in senses}
            return {sense: chance / sum(odds.values()) for sense, chance in odds.items()}
        choices: Choices = defaultdict(float)
        for index in np.flatnonzero(row > _LEAST_PROBABILITY):
            tag = TAGS[index]
            for sense in self._senses(word, tag) if is_long_word else self._of_sign(word, tag):
                choices[sense] += float(row[index])
        return choices

    def _of_sign(self, sign: str, tag: str) -> list[Sense]:
        if tag in _TAGS_OF_SIGNS:
            return [Sense(tag)]
        sign = FIRST_FORM.get(sign, sign)
        return [Sense(WORD, sign)] if sign in self._phrase_words else []

    def _senses_of(self, word: str, tag: str) -> list[Sense]:
        """Of a word that the tagger gives this tag. One that is not listed may be a slip for any near."""
        if tag == "unknown":
            return []
        if tag == "letter_o" or Sense(tag) in self._listed.get(word, ()):
            return [Sense(tag)]
        is_trusted = self._trusts_tagger and word not in self._listed
        if is_trusted and (tag in _TAGS_OF_LONG_WORDS or tag in WORD_OF_TAG):
            return [Sense(WORD, WORD_OF_TAG[tag]) if tag in WORD_OF_TAG else Sense(tag)]
        near = [(word, 0)] if word in self._listed else near_words(word, self._spellings)
        if tag in _TAGS_OF_LONG_WORDS:
            return [Sense(tag)] * any(Sense(tag) in self._listed[one] for one, _ in near)
        meant = [
            (distance, sense) for one, distance in near for sense in self._listed[one] if sense.tag == WORD
        ]
        nearest = sorted({sense for distance, sense in meant if distance == meant[0][0]})
        return nearest or [Sense(WORD)] * (is_trusted and tag == WORD)


def cut_into(compound: str, words: Collection[str]) -> list[str] | None:
    """The fewest words that spell it."""
    if len(compound) > _LONGEST_COMPOUND:
        return None
    ways: dict[int, list[str]] = {0: []}
    for end in range(1, len(compound) + 1):
        found = [[*way, compound[start:end]] for start, way in ways.items() if compound[start:end] in words]
        if found:
            ways[end] = min(found, key=len)
    return ways.get(len(compound))
