"""The names that a typed phrase could mean, whatever its spelling and the words around them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rapidfuzz import fuzz, process

from emptyseat.engine.dekalko.answers import spelling
from emptyseat.engine.dekalko.answers.grammar import (
    BEFORE_A_FRENCH_NAME,
    FUNCTION_WORDS,
    MATERIALS,
    Reading,
    Words,
    readings,
)
from emptyseat.engine.dekalko.answers.lexicon import LOCALES, Lexicon, Spellings
from emptyseat.engine.dekalko.answers.words import joined, singulars

_RIVALS = 8  # names spelt most like a misspelling, which it may mean instead
_A_LETTER = 1.5 * spelling.PER_LETTER  # more than one, and less than two
# Frequencies of words. A child is unlikely to know a rare one.
_RARE, _COMMON, _EVERYDAY = 1e-6, 2e-6, 2e-5
_UNKNOWN = 1e-7  # an English word so rare is more likely a spelling by sound
_FOREIGN = 10  # times more frequent in the other language
_NATURAL = {
    "animal",
    "plant",
    "fruit",
    "vegetable",
    "nut",
    "heavenly body",
    "weather",
    "landscape",
    "body part",
    "mushroom",
}
_FROM_ANIMALS = {"egg", "feather", "nest", "bone", "skull", "paw print", "cage"}
_ADJECTIVE_ENDINGS = ("e", "eux", "if", "al", "el", "en", "o", "eur")


class PhraseReader:
    """`deck` holds more names of things, and `card` those that are right, to be preferred in a doubt."""

    def __init__(self, lexicon: Lexicon, deck: Spellings, card: Spellings) -> None:
        self._lexicon = lexicon
        self._card = card
        self._known = (card, deck, lexicon.spellings)

    def meanings(self, words: Words, *, misspelt: bool) -> Iterator[tuple[str, Reading]]:
        """Each name's key, with the reading that finds it."""
        for locale in LOCALES:
            for reading in readings(self._mended(words) if misspelt and locale == "fr" else words, locale):
                reading = replace(reading, name=words[reading.start :][: len(reading.name)])
                keys = self._exact(reading.name, locale)
                if misspelt and not keys:
                    keys = self._misspelt(reading.name, locale)
                if keys and not self._is_part_of_a_name(words, reading, misspelt):
                    as_typed_first = sorted(keys, key=lambda key: (-len(key), key))
                    yield from ((key, reading) for key in as_typed_first if self._is_described(key, reading))

    def _exact(self, name: Words, locale: str | None = None) -> set[str]:
        forms = set(map(joined, singulars(" ".join(name))))
        keys = {form for form in forms if any(form in known for known in self._known)}
        keys = keys or {key for known in self._known for form in forms for key in known.plurals_of(form)}
        return {
            key
            for key in keys
            if locale is None or any(key in known.by_locale[locale] for known in self._known)
        }

    def _misspelt(self, name: Words, locale: str) -> set[str]:
        """The nearest names. Real words are taken as meant, unless they are said just as a name is."""
        typed = " ".join(name)
        if said_alike := self._lexicon.homophones.get((locale, joined(typed))):
            return said_alike
        if name[0] in FUNCTION_WORDS or name[-1] in FUNCTION_WORDS or self._exact(name):
            return set()
        own, foreign = (
            min(self._lexicon.frequency(word, language) for word in name)
            for language in (locale, _other(locale))
        )
        if 0 < own < _RARE:
            names = self._card.by_locale[locale].items()
            if alike := {key for key, known in names if self._is_variant(typed, known, locale)}:
                return alike
        if locale == "en" and 0 < own < _UNKNOWN and foreign < _COMMON:
            farthest = spelling.ONE_SLIP
        elif own or foreign > _COMMON:
            # A French sound is exact enough to outweigh some of these: `moulin à van`, `ache`.
            # An English one has no vowels.
            if locale == "en" or (len(name) == 1 and (own or foreign > _EVERYDAY)):
                return set()
            farthest = spelling.ONE_SLIP if own else spelling.SAME_SOUND + _A_LETTER
        else:
            farthest = math.inf
        near = {key: far for key, far in self._distances(typed, locale).items() if far < farthest}
        if not near:
            return set()
        nearest = min([*near.values(), *self._distances(typed, _other(locale)).values()])
        # The card's own names get the benefit of the doubt.
        return {key for key, far in near.items() if far <= nearest + _A_LETTER * (key in self._card)}

    def _is_variant(self, rare_word: str, name: str, locale: str) -> bool:
        """The word lists hold first names too, and those have many spellings."""
        is_personal = joined(name) not in self._lexicon.spellings
        return spelling.differs_silently(rare_word, name) or (
            is_personal and spelling.distance(rare_word, name, locale) is not None
        )

    def _distances(self, typed: str, locale: str) -> dict[str, float]:
        names = dict(self._card.by_locale[locale])
        for known in self._known[1:]:
            alike = process.extract(
                typed, known.by_locale[locale], scorer=fuzz.ratio, limit=_RIVALS, score_cutoff=50
            )
            names |= {key: name for name, _, key in alike}
        forms = {typed, typed.removesuffix("s")}
        found = (
            (key, spelling.distance(form, name, locale)) for key, name in names.items() for form in forms
        )
        return dict(sorted(((key, far) for key, far in found if far is not None), key=lambda pair: -pair[1]))

    def _mended(self, words: Words) -> Words:
        """With the words that may stand before a French name spelt right: `un gro chat`."""
        return (*(self._mend(word) for word in words[:-1]), *words[-1:])

    def _mend(self, word: str) -> str:
        if self._lexicon.frequency(word, "fr") > _COMMON or self._exact((word,)):
            return word
        alike = (known for known in sorted(BEFORE_A_FRENCH_NAME) if spelling.sounds_alike(word, known, "fr"))
        return next(alike, word)

    def _is_part_of_a_name(self, words: Words, reading: Reading, misspelt: bool) -> bool:
        """`pomme` in `pomme de terre`, or in `pomme de tère`."""
        start, end = reading.start, reading.start + len(reading.name)
        longer = [
            words[first:last]
            for first in range(max(0, start - 2), start + 1)
            for last in range(end, min(len(words), end + 4) + 1)
            if last - first > len(reading.name) and FUNCTION_WORDS.isdisjoint({words[first], words[last - 1]})
        ]
        return any(
            self._exact(name) or (misspelt and self._misspelt(name, reading.locale)) for name in longer
        )

    def _is_described(self, key: str, reading: Reading) -> bool:
        """The other words tell more of this thing. They are not further tries, nor of another language."""
        lexicon, locale = self._lexicon, reading.locale
        if not all(self._is_of_the_language(word, key, locale) for word in reading.free):
            return False
        thing = lexicon.thing_named(key, locale)
        kinds = lexicon.kinds_of(thing) | {thing} if thing else set()
        beside, after = (self._things(words, key) for words in (reading.free, reading.complement))
        if len(beside) > 1 or len(after) > 2:
            return False
        if "dish" in kinds or thing in _FROM_ANIMALS:
            return not any("dish" in other for other in beside)
        if beside and (kinds & _NATURAL or "animal" in beside[0] or kinds & beside[0]):
            return False
        cousins = (lexicon.kinds_of(thing, "name", "family") if thing else set()) | (kinds & {"animal"})
        return all(cousins.isdisjoint(other) for other in after)

    def _things(self, words: Sequence[str], besides: str) -> list[set[str]]:
        """For each word that names another thing, that thing and its kinds."""
        lexicon = self._lexicon
        same = {thing for locale in LOCALES for thing in lexicon.things_named(besides, locale)}
        found = []
        for word in words:
            keys = set() if word in MATERIALS else self._exact((word,))
            things = {
                each for key in keys for locale in LOCALES for each in lexicon.things_named(key, locale)
            }
            if keys and same.isdisjoint(things):
                found.append(things.union(*map(lexicon.kinds_of, things)))
        return found

    def _is_of_the_language(self, word: str, key: str, locale: str) -> bool:
        """Many names are the same in both languages, and `train station` is no French for a train."""
        frequency = self._lexicon.frequency
        if not any(key in known.by_locale[_other(locale)] for known in self._known):
            return True
        if frequency(word, _other(locale)) > _FOREIGN * frequency(word, locale):
            return False
        return (
            locale == "en"
            or word.removesuffix("s").endswith(_ADJECTIVE_ENDINGS)
            or frequency(f"{word}e", "fr") > 0
        )


def _other(locale: str) -> str:
    return "fr" if locale == "en" else "en"
