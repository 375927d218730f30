"""The matcher, with all that it knows: the vocabulary, the kinds of things, and the word lists."""

import functools
from collections.abc import Iterator
from pathlib import Path
from typing import cast

from emptyseat.data.dekalko import word_lists
from emptyseat.data.dekalko.vocabulary import LOCALES, Word, rarer_words, table, vocabulary
from emptyseat.engine.dekalko.answers.lexicon import Kind, Lexicon, Names, Role
from emptyseat.engine.dekalko.answers.matcher import Matcher
from emptyseat.engine.yielding import giving_way


@functools.lru_cache(maxsize=16)
def matcher_for(deck_labels: tuple[str, ...] = ()) -> Matcher:
    return Matcher(lexicon(), giving_way(deck_labels))


@functools.cache
def lexicon() -> Lexicon:
    said_alike = table("homophones.tsv")
    return Lexicon(
        things={word.en: _names(word) for word in (*vocabulary(), *rarer_words())},
        kinds=dict(_kinds()),
        false_compounds=Path(__file__).with_name("false_compounds.txt").read_text("utf-8").splitlines(),
        homophones={
            locale: [
                (word, name) for own, name, words in said_alike if own == locale for word in words.split("|")
            ]
            for locale in LOCALES
        },
        frequency=word_lists.frequency,
    )


def _names(word: Word) -> Names:
    return {locale: (word.label(locale), *word.accepted(locale)) for locale in LOCALES}


def _kinds() -> Iterator[tuple[str, Kind]]:
    """A kind with no French name has no name at all: its English is a description, in brackets."""
    for en, fr, role, members in table("kinds.tsv"):
        names = {"en": tuple(en.split("|")), "fr": tuple(fr.split("|"))} if fr else {}
        yield en.split("|")[0], Kind(names, cast(Role, role), tuple(members.split("|")))
