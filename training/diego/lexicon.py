"""Reads `lexicon.toml`: the words and signs of generated cards, with their tags."""

import tomllib
from functools import cache
from pathlib import Path

from emptyseat.engine.diego.notation import LOCALES
from emptyseat.models.diego.pieces import normalise
from emptyseat.models.diego.tags import COUNTS, DENOMINATORS, PLACES

# A card in the making: each bit of text with its tag. A space has none.
Marks = list[tuple[str, str]]
SPACE = (" ", "")

_LEXICON = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_PHRASES: dict[str, dict[str, list[str]]] = _LEXICON["phrases"]
_OWN_TAGS = {"dix": "dix", "vingt": "vingt", "vingts": "vingt", "soixante": "soixante", "second": "second"}
_WORDS_OF_FORMS = ("oh", "an", "sqrt", "quatrevingt", "quatrevingts", "lakh", "lakhs", "crore", "crores")

SIGNS: dict[str, list[str]] = _LEXICON["signs"]
WRAPPERS: list[list[str]] = _LEXICON["wrappers"]
MISSPELLINGS: dict[str, list[str]] = _LEXICON["misspellings"]
SLIPS: dict[str, list[str]] = _LEXICON["slips"]
REFUSED: dict[str, list[str]] = _LEXICON["refused"]
ABBREVIATIONS: dict[int, list[str]] = {int(scale): ways for scale, ways in _LEXICON["abbreviations"].items()}
NUMBER_WORDS: dict[str, dict[str, str]] = {
    language: {
        word: _OWN_TAGS.get(word, f"{prefix}{value}")
        for prefix, table, values in (("n", "cardinals", COUNTS), ("d", "ordinals", COUNTS[1:]))
        for value, spellings in zip(values, _LEXICON[table][language], strict=True)
        for word in spellings.split("|")
    }
    for language in LOCALES
}


def parse_phrase(phrase: str) -> Marks:
    marks: Marks = []
    for word in phrase.split():
        marks += [SPACE] * bool(marks)
        for part in word.split("~"):
            text, _, tag = part.partition(":")
            marks.append((text, tag or "skip"))
    return marks


@cache
def phrases(meaning: str, language: str) -> list[Marks]:
    return [parse_phrase(phrase) for phrase in _PHRASES[language][meaning]]


@cache
def word_tags(language: str) -> dict[str, str]:
    """The tag of each word that names a count, a denominator or a place, without accents."""
    tags = dict(NUMBER_WORDS[language])
    tags |= {f"{word}s": tag for word, tag in tags.items() if tag in DENOMINATORS}
    tags |= {word: tag for word, tag in _phrase_words(language) if tag in DENOMINATORS or tag in PLACES}
    return {normalise(word): tag for word, tag in tags.items()}


@cache
def known_words() -> frozenset[str]:
    """Every word that a card with no slip may hold, without accents."""
    words = {word for language in LOCALES for word in (*word_tags(language), *dict(_phrase_words(language)))}
    words |= {word for ways in ABBREVIATIONS.values() for word in ways}
    return frozenset(normalise(word).lower() for word in (*words, *_WORDS_OF_FORMS) if word.isalpha())


def _phrase_words(language: str) -> Marks:
    return [mark for meaning in _PHRASES[language] for marks in phrases(meaning, language) for mark in marks]
