"""Reads `lexicon.toml`: the words and signs of generated cards, with their tags."""

import tomllib
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import OSA

from emptyseat.engine.diego.notation import LOCALES
from emptyseat.models.diego.reader.pieces import normalise
from emptyseat.models.diego.reader.tags import COUNTS, DENOMINATORS, PLACES

# A card in the making: each bit of text with its tag. A space has none.
Marks = list[tuple[str, str]]
SPACE = (" ", "")

_LEXICON = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_PHRASES: dict[str, dict[str, list[str]]] = _LEXICON["phrases"]
_OWN_TAGS = {"dix": "dix", "vingt": "vingt", "vingts": "vingt", "soixante": "soixante", "second": "second"}
_WORDS_OF_FORMS = ("oh", "an", "sqrt", "quatrevingt", "quatrevingts", "lakh", "lakhs", "crore", "crores")

SET_PHRASES: list[str] = _LEXICON["set_phrases"]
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


def every_phrase() -> list[tuple[str, Marks]]:
    """Each with its meaning."""
    return [
        (meaning, marks)
        for language in LOCALES
        for meaning in _PHRASES[language]
        for marks in phrases(meaning, language)
    ]


@cache
def word_roles() -> dict[str, set[str]]:
    """Every tag that generated cards give each word or LaTeX command, in lower case and without accents."""
    marks = [mark for _, phrase in every_phrase() for mark in phrase]
    marks += [mark for language in LOCALES for mark in word_tags(language).items()]
    marks += [mark for part in (*_LEXICON["other_roles"], *chain(*WRAPPERS)) for mark in parse_phrase(part)]
    marks += [(sign, tag) for tag, signs in SIGNS.items() for sign in signs]
    marks += [(word, f"n{scale}") for scale, words in ABBREVIATIONS.items() for word in words]
    roles = defaultdict(set)
    for text, tag in marks:
        roles[normalise(text).lower()].add(tag)
    for word, slips in MISSPELLINGS.items():
        for slip in slips:
            roles[normalise(slip)] |= roles[normalise(word)]
    return {word: tags for word, tags in roles.items() if word.lstrip("\\").isalpha()}


def near_words(slip: str, words: Sequence[str]) -> list[str]:
    """The words that a slip may stand for: one letter apart if it is short, and up to three if long."""
    most = 1 if len(slip) < 4 else 2 if len(slip) < 8 else 3
    near = process.extract(slip, words, scorer=OSA.distance, score_cutoff=most, limit=None)
    return [word for word, _, _ in near]


def _phrase_words(language: str) -> Marks:
    return [mark for meaning in _PHRASES[language] for marks in phrases(meaning, language) for mark in marks]
