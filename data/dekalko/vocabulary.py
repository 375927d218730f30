"""Everyday things that can be drawn, named in English and French. The list is model-labelled."""

import functools
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from emptyseat.engine.errors import InputError

LOCALES = ("en", "fr")


@dataclass(frozen=True)
class Word:
    """One thing. An accepted answer is a synonym, or a near thing that a fair player would let pass."""

    en: str
    fr: str
    en_accepted: tuple[str, ...] = ()
    fr_accepted: tuple[str, ...] = ()

    def label(self, locale: str) -> str:
        if locale not in LOCALES:
            raise InputError("unknown_locale", f"The locale must be en or fr, not {locale!r}.")
        return self.en if locale == "en" else self.fr

    def accepted(self, locale: str) -> tuple[str, ...]:
        return self.en_accepted if locale == "en" else self.fr_accepted

    def is_named(self, name: str, locale: str) -> bool:
        return _plain(name) in map(_plain, (self.label(locale), *self.accepted(locale)))


@functools.cache
def vocabulary() -> tuple[Word, ...]:
    return _words("vocabulary.tsv")


@functools.cache
def rarer_words() -> tuple[Word, ...]:
    """Things that players may name, but that the guesser does not choose among."""
    return _words("rarer_words.tsv")


def table(file_name: str) -> list[list[str]]:
    """The rows of one of this folder's lists, without its heading."""
    lines = Path(__file__).with_name(file_name).read_text(encoding="utf-8").splitlines()[1:]
    return [line.split("\t") for line in lines]


def labels(locale: str) -> list[str]:
    return [word.label(locale) for word in vocabulary()]


def find(name: str, locale: str = "en") -> Word | None:
    """The word that has `name` as its label or, failing that, as an accepted answer.

    `locale` settles a name that both languages use: `raisin`, `four`, `chat`.
    """
    index = _index(locale)
    return index.get(_spelling(name)) or index.get(_plain(name))


def find_one(name: str, locale: str) -> Word | None:
    """As `find`, but not for an answer that several words accept: a `ball` need not be a baseball.

    It knows the rarer words too, so that a `sparrow` is not just a bird.
    """
    word = find(name, locale)
    if word is not None and _plain(name) in (_plain(word.en), _plain(word.fr)):
        return word
    if rarer := [
        each for language in (locale, *LOCALES) for each in rarer_words() if each.is_named(name, language)
    ]:
        return rarer[0]
    if word is None:
        return None
    language = next(language for language in (locale, *LOCALES) if word.is_named(name, language))
    return word if sum(other.is_named(name, language) for other in vocabulary()) == 1 else None


def _words(file_name: str) -> tuple[Word, ...]:
    return tuple(
        Word(en, fr, _answers(en_accepted), _answers(fr_accepted))
        for en, fr, en_accepted, fr_accepted in table(file_name)
    )


def _answers(cell: str) -> tuple[str, ...]:
    return tuple(cell.split("|")) if cell else ()


def _spelling(name: str) -> str:
    name = unicodedata.normalize("NFC", name).casefold().replace("œ", "oe")
    return re.sub(r"[\s_'’-]+", " ", name).strip()


@functools.lru_cache(maxsize=8192)
def _plain(name: str) -> str:
    """Its spelling, without accents."""
    return "".join(c for c in unicodedata.normalize("NFD", _spelling(name)) if not unicodedata.combining(c))


@functools.lru_cache(maxsize=len(LOCALES))
def _index(first: str) -> dict[str, Word]:
    locales = sorted(LOCALES, key=lambda locale: locale != first)
    names = [(word.label(locale), word) for locale in locales for word in vocabulary()]
    names += [(name, word) for locale in locales for word in vocabulary() for name in word.accepted(locale)]
    index: dict[str, Word] = {}
    for name, word in names:
        index.setdefault(_spelling(name), word)
    for name, word in names:
        index.setdefault(_plain(name), word)
    return index
