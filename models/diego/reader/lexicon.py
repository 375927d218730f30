"""Reads `lexicon.toml`: how words are spelled, and which numbers they name."""

import tomllib
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import OSA

from emptyseat.engine.diego.notation import LOCALES
from emptyseat.models.diego.reader.pieces import normalise
from emptyseat.models.diego.reader.tags import COUNTS, DENOMINATORS

_LEXICON = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_OWN_TAGS = {"dix": "dix", "vingt": "vingt", "vingts": "vingt", "soixante": "soixante", "second": "second"}
_VERB_ENDINGS = ("é", "és", "ée", "ées", "er", "ez", "e")

SIGNS: dict[str, list[str]] = _LEXICON["signs"]
MISSPELLINGS: dict[str, list[str]] = _LEXICON["misspellings"]
LOOK_ALIKES: list[str] = _LEXICON["look_alikes"]
NOT_ALWAYS_NUMBERS: list[str] = _LEXICON["not_always_numbers"]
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
FORMS: list[list[str]] = [
    *(forms.split() for forms in _LEXICON["forms"]),
    *([verb.removesuffix("er") + ending for ending in _VERB_ENDINGS] for verb in _LEXICON["verbs"]),
]
FIRST_FORM = {normalise(form): normalise(forms[0]) for forms in FORMS for form in forms}


@cache
def number_tags() -> dict[str, set[str]]:
    """The tags that each number word may take, in lower case and without accents."""
    marks = [mark for words in NUMBER_WORDS.values() for mark in words.items()]
    marks += [(f"{word}s", tag) for word, tag in marks if tag in DENOMINATORS]
    marks += [mark.partition(":")[::2] for line in _LEXICON["other_number_words"] for mark in line.split()]
    marks += [
        (word, f"n{scale}") for scale, words in ABBREVIATIONS.items() for word in words if len(word) > 1
    ]
    tags = defaultdict(set)
    for word, tag in marks:
        tags[normalise(word).lower()].add(tag)
    return dict(tags)


def near_words(slip: str, words: Sequence[str]) -> list[tuple[str, int]]:
    """The words that a slip may stand for, nearest first: one letter apart if short, three if long."""
    most = 1 if len(slip) < 4 else 2 if len(slip) < 8 else 3
    near = process.extract(slip, words, scorer=OSA.distance, score_cutoff=most, limit=None)
    return [(word, int(distance)) for word, distance, _ in near]
