"""Which words of a phrase can be the name of what it speaks of, and which only describe it.

English puts the name last and French first, each before any preposition: `a big dog on a lead`,
`un gros chien en laisse`. Words are written here without their accents.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from emptyseat.engine.dekalko.answers.words import singulars, words_of

Words = tuple[str, ...]

MOST_WORDS = 12
_LONGEST_NAME = 5
_MOST_FREE_WORDS = 3


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_SMALL_WORDS = _set("""
    a an the some my your his her our their this that these those it its s is are i think guess maybe perhaps
    probably looks look like just very really um er oh well must be
    un une des du le la les l mon ma mes ton ta tes son sa ses notre nos votre vos leur leurs ce cet cette ces
    c ca est sont je j pense crois que qu on dirait peut etre surement tres tout toute bien euh ah bah ben
""")
RELATIVES = _set("""
    mum mummy mom mommy mother dad daddy father gran granny grandma grandpa grandad nan nana uncle aunt auntie
    maman papa mamie mamy meme papi papy pepe tonton tata tatie oncle tante
""")
# These may stand before a French name, where few words can.
_QUALITIES = RELATIVES | _set("""
    one two three four five six seven eight nine ten many several lots half big small little large tiny huge
    giant tall long short fat old new young baby mini cute pretty nice toy cartoon happy sad angry
    deux trois quatre cinq sept huit neuf dix plusieurs beaucoup demi demie petit petite grand grande gros
    grosse enorme immense minuscule vieux vieil vieille jeune bebe beau bel belle joli jolie mignon mignonne
    gentil gentille mechant mechante longue haut haute super bon bonne vrai vraie faux fausse drole vilain
    vilaine ancien ancienne nouveau nouvel nouvelle magnifique sorte espece genre roi reine
""")
_LOOKS = _set("""
    red orange yellow green blue purple pink brown black white grey gray gold golden silver dark light ginger
    rouge jaune vert verte bleu bleue violet violette rose marron brun brune noir noire blanc blanche gris
    grise dore doree roux rousse beige fonce clair geant geante multicolore mure
""")
# Things in their own right, but beside a name they say what it is made of or where it is found.
MATERIALS = _set("""
    wood paper glass stone rock iron brick wool rubber chocolate cheese milk coffee tea wine water ice snow
    fire sea river mountain beach garden tree house barn farm field grass sand street king queen
    bois papier verre pierre fer laine chocolat fromage lait cafe vin eau
""")
_PORTIONS = _set("""
    pair couple bunch slice piece bit loaf bar head face group herd flock pile stack picture drawing photo
    outline kind sort type cub pup
    paire grappe bouquet tranche part morceau bout quartier moitie tete groupe troupeau tas dessin image
    silhouette
""")
_OF = _set("of de d")
_LINKS = {
    "en": _set("of with on in at from for under that which who without"),
    "fr": _set("de d du des a au aux en avec sur sous dans pour qui sans"),
}
_AND, _OR = _set("and et"), _set("or ou vs")
_DENIALS = _set("not no isn isnt never pas non ni")
_PUNCTUATION = re.compile(r"[,;/|+&]")
_OF_GOLD = re.compile(r"\b(?:en |d\W)or\b", re.IGNORECASE)  # not the English `or`
DESCRIPTIONS = _SMALL_WORDS | _QUALITIES | _LOOKS
FUNCTION_WORDS = _SMALL_WORDS | _AND | _OR | _LINKS["en"] | _LINKS["fr"]
BEFORE_A_FRENCH_NAME = _SMALL_WORDS | _QUALITIES


@dataclass(frozen=True)
class Reading:
    """`name` stands at `start`. Of the other words, only those that may change its meaning are kept.

    `free` words stand beside it (`snowy` owl), and `complement` after a preposition (tarte `aux pommes`).
    """

    locale: str
    start: int
    name: Words
    free: Words
    complement: Words


def phrase_of(text: str) -> Words:
    """Its words. A comma or the like is `and`, but is dropped where it parts two descriptions."""
    words = words_of(_OF_GOLD.sub("doré", _PUNCTUATION.sub(" and ", text)))
    beside = zip(("", *words), words, (*words[1:], ""), strict=False)
    return tuple(word for last, word, then in beside if not (word in _AND and _parts_nothing(last, then)))


def _parts_nothing(last: str, then: str) -> bool:
    if not (last and then) or last in _SMALL_WORDS or then in ("je", "i", "maybe", "peut"):
        return True
    return _is(last, _QUALITIES | _LOOKS) and _is(then, _QUALITIES | _LOOKS)


def readings(words: Words, locale: str) -> Iterator[Reading]:
    """Every way to take some words for the name, the longest first."""
    if len(words) > MOST_WORDS:
        return
    around = _around_english if locale == "en" else _around_french
    for size in range(min(len(words), _LONGEST_NAME), 0, -1):
        for start in range(len(words) - size + 1):
            before, name, after = words[:start], words[start : start + size], words[start + size :]
            if FUNCTION_WORDS.issuperset(name) or not (_DENIALS | _OR).isdisjoint(before + after):
                continue
            link = next((at for at, word in enumerate(after) if word in _LINKS[locale]), len(after))
            if any(map(str.isdigit, after[:link])):  # `route 66` is not just a road
                continue
            free = around(_after_portion(before), after[:link])
            if free is not None and len(free) <= _MOST_FREE_WORDS and FUNCTION_WORDS.isdisjoint(free):
                complement = tuple(word for word in after[link:] if word not in FUNCTION_WORDS)
                yield Reading(locale, start, name, free, _undescribed(complement))


def _after_portion(before: Words) -> Words:
    """`a big slice of` says nothing of what follows."""
    for at in range(len(before) - 1, 0, -1):
        if before[at] in _OF and _is(before[at - 1], _PORTIONS | _QUALITIES):
            return before[: at - 1] + before[at + 1 :]
    return before


def _around_english(before: Words, after: Words) -> Words | None:
    if "s" in before:  # an owner comes first
        owner, before = before[: before.index("s")], before[before.index("s") :]
        if not _AND.isdisjoint(owner):
            return None
    later = [word for word in _undescribed(after) if not _is(word, _PORTIONS)]
    if later and not later[0].endswith("ing"):
        return None
    return (*_undescribed(before), *later[1:])


def _around_french(before: Words, after: Words) -> Words | None:
    if not all(_is(word, BEFORE_A_FRENCH_NAME) for word in before):
        return None
    return _undescribed(after)


def _undescribed(words: Words) -> Words:
    return tuple(word for word in words if not _is(word, DESCRIPTIONS))


def _is(word: str, among: frozenset[str]) -> bool:
    return word.isdigit() or not among.isdisjoint(singulars(word))
