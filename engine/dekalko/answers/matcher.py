"""The verdict on an answer."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from emptyseat.engine.dekalko.answers.grammar import DESCRIPTIONS, RELATIVES, Words, phrase_of, readings
from emptyseat.engine.dekalko.answers.lexicon import LOCALES, Lexicon, Spellings, key_of
from emptyseat.engine.dekalko.answers.phrases import PhraseReader
from emptyseat.engine.dekalko.answers.words import forms_of, joined, singulars, words_of

Verdict = Literal["right", "close", "wrong"]
_CARDS_KEPT = 256


@dataclass(frozen=True)
class _Answers:
    """A card's names, by key.

    `shared` are right but name other things too, so `ball` does not let `beach ball` in.
    `general` name the kinds that it belongs to.
    """

    right: set[str]
    shared: set[str]
    general: set[str]
    close: set[str]
    reader: PhraseReader


class Matcher:
    """`deck_labels` are more names of things: one of them is never taken for a misspelling of another."""

    def __init__(self, lexicon: Lexicon, deck_labels: Iterable[str] = ()) -> None:
        self._lexicon = lexicon
        self._deck = Spellings(self._in_their_languages(deck_labels))
        self._answers = lru_cache(_CARDS_KEPT)(self._answers_for)

    def judge(
        self, answer: str, labels: Mapping[str, str], accepted: Iterable[str] = (), *, synonyms: bool = True
    ) -> Verdict:
        """`labels` name the card, by locale. Without `synonyms`, its other names are only close."""
        card = self._answers(tuple(labels.items()), tuple(accepted), synonyms)
        as_typed = set(map(joined, singulars(" ".join(words_of(answer)))))
        if not card.right.isdisjoint(forms_of(answer) | as_typed):
            return "right"
        words = phrase_of(answer)
        meanings = list(card.reader.meanings(words, misspelt=True))
        if len(words) > 1 and words[-1] in card.general:  # `a rose flower`
            meanings += card.reader.meanings(words[:-1], misspelt=True)
        for key, reading in meanings:
            if key in card.right and not (key in card.shared and (reading.free or reading.complement)):
                return "right"
        return "close" if any(key in card.close or key in card.right for key, _ in meanings) else "wrong"

    def thing_shown(self, labels: Mapping[str, str]) -> str | None:
        """The lexicon's id for what a card shows, if its name says: `cat` for `le chat de Léa`."""
        exact = (self._lexicon.thing_named(key_of(name), locale) for locale, name in labels.items())
        if thing := next(filter(None, exact), None):
            return thing
        reader = PhraseReader(self._lexicon, Spellings(), Spellings())
        described = (
            self._lexicon.thing_named(key, reading.locale)
            for name in dict.fromkeys(labels.values())
            if not _person(phrase_of(name))
            for key, reading in reader.meanings(phrase_of(name), misspelt=False)
        )
        return next(filter(None, described), None)

    def _answers_for(
        self, labels: tuple[tuple[str, str], ...], accepted: tuple[str, ...], synonyms: bool
    ) -> _Answers:
        lexicon, thing = self._lexicon, self.thing_shown(dict(labels))
        given = [name for _, name in labels]
        given += [
            core for name in given if key_of(name) not in lexicon.spellings for core in self._cores(name)
        ]
        right = {key_of(name) for name in (*given, *accepted)} - {""}
        general, close = set[str](), set[str]()
        if thing is not None:
            general, close = lexicon.general_names(thing), lexicon.close_names(thing)
            (right if synonyms else close).update(lexicon.own_names(thing), lexicon.everyday_names(thing))
        own = {thing, *lexicon.members(thing)} if thing else set()
        shared = {
            key
            for key in right.difference(map(key_of, given))
            if (named := {lexicon.thing_named(key, locale) for locale in LOCALES} - {None})
            and named.isdisjoint(own)
        }
        known = lexicon.spellings.by_locale
        names = [(locale, known[locale][key]) for locale in LOCALES for key in right if key in known[locale]]
        card = Spellings([*names, *self._in_their_languages([*given, *accepted])])
        return _Answers(right, shared, general, close, PhraseReader(lexicon, self._deck, card))

    def _cores(self, name: str) -> list[str]:
        """What is left of a name without its colour, size, number and owner."""
        words = phrase_of(name)
        if person := _person(words):
            return [person[0], " ".join(person[1:])]
        plain = [
            reading
            for locale in LOCALES
            for reading in readings(words, locale)
            if not reading.free and not DESCRIPTIONS.issuperset(reading.name)
        ]
        reader = PhraseReader(self._lexicon, Spellings(), Spellings())
        found = [reading for _, reading in reader.meanings(words, misspelt=False)]
        return [
            " ".join(reading.name) for reading in found[:1] or sorted(plain, key=lambda r: len(r.name))[:1]
        ]

    def _in_their_languages(self, names: Iterable[str]) -> Iterator[tuple[str, str]]:
        """The lexicon has its own names already. Any other may be of either language."""
        return (
            (locale, name)
            for name in names
            if key_of(name) not in self._lexicon.spellings
            for locale in LOCALES
        )


def _person(words: Words) -> Words:
    """`Mamie Rose` is no flower, though `Granny's rose` is."""
    return words if len(words) > 1 and words[0] in RELATIVES and "s" not in words else ()
