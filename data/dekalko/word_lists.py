"""What is a word in French and in English, and how common: the lists that come with `pyspellchecker`."""

import functools

import numpy as np
from numpy.typing import NDArray
from spellchecker import SpellChecker

from emptyseat.data.dekalko.vocabulary import LOCALES
from emptyseat.engine.dekalko.answers.words import unaccented


def frequency(word: str, locale: str) -> float:
    """Of a word in lower case and without accents, as a share of all text."""
    hashes, shares = _word_list(locale)
    first, last = (np.searchsorted(hashes, hash(word), side) for side in ("left", "right"))
    return float(shares[first:last].sum())


def load_word_lists() -> None:
    """It takes half a second, once. Otherwise the first misspelling waits for it."""
    for locale in LOCALES:
        _word_list(locale)


@functools.cache
def _word_list(locale: str) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """Sorted hashes take a tenth of the memory that the words would."""
    counts = SpellChecker(locale).word_frequency.dictionary
    hashes = np.fromiter((hash(word if word.isascii() else unaccented(word)) for word in counts), np.int64)
    shares = np.fromiter(counts.values(), np.float64)
    order = np.argsort(hashes)
    return hashes[order], shares[order] / shares.sum()
