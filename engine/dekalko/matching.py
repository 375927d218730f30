"""Is this typed answer right? Case, accents, articles, plurals and slight misspellings are forgiven."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import islice, product

from rapidfuzz import process
from rapidfuzz.distance import OSA

from emptyseat.engine.dekalko.look_alikes import LOOK_ALIKES

_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ʼ": "'", "´": "'"})
_ARTICLE = re.compile(
    r"^(?:(?:c est|ce sont|it s|its|it is|this is) )?"
    r"(?:(?:de la|de l|les?|la|l|une?|des|du|the|an?|some) )?(?=\S)"
)
_IRREGULAR = {
    "mice": "mouse",
    "geese": "goose",
    "teeth": "tooth",
    "feet": "foot",
    "children": "child",
    "people": "person",
    "oxen": "ox",
    "dice": "die",
    "cacti": "cactus",
    "octopi": "octopus",
    "yeux": "oeil",
    "cieux": "ciel",
    "bonshommes": "bonhomme",
}
_PLURAL_ENDINGS = [
    (re.compile(plural), singular)
    for plural, singular in (
        (r"(?<=.[^s])s$", ""),
        (r"(?<=[aeo]u)x$", ""),
        (r"(s|x|z|o|ch|sh)es$", r"\1"),
        (r"ies$", "y"),
        (r"ves$", "f"),
        (r"ves$", "fe"),
        (r"aux$", "al"),
        (r"aux$", "ail"),
        (r"men$", "man"),
    )
]
_SAME_SOUNDS = [
    (re.compile(letters), sound)
    for letters, sound in (
        (r"ph", "f"),
        (r"ck|qu|c(?![ehiy])", "k"),
        (r"y", "i"),
        (r"eau|au", "o"),
        (r"^h(?=[aeiou]\w{3})", ""),
        (r"([^\Weo\d])\1", r"\1"),
    )
]
_MOST_SINGULARS = 64


def _words(text: str) -> str:
    """Lower-case words, accents kept. Text with no word (an emoji) stays as it is."""
    composed = unicodedata.normalize("NFKC", text.translate(_LIGATURES)).casefold().translate(_LIGATURES)
    visible = "".join(char for char in composed if unicodedata.category(char) != "Cf")
    spaced = "".join(char if unicodedata.category(char)[0] in "LNM" else " " for char in visible)
    return " ".join(spaced.split()) if any(map(str.isalnum, spaced)) else visible.strip()


def _unaccented(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


def normalise(text: str) -> str:
    """Lower-case words with no accent, punctuation or leading article."""
    # Articles go first, while "thé" is not yet "the".
    return _unaccented(_ARTICLE.sub("", _words(text)))


def _joined(name: str) -> str:
    return name.replace(" ", "")


def _singulars(name: str) -> set[str]:
    """The name, and all that it may be the plural of."""
    by_word = [
        dict.fromkeys(
            [word, _IRREGULAR.get(word, word), *(end.sub(one, word) for end, one in _PLURAL_ENDINGS)]
        )
        for word in name.split()
    ]
    return {" ".join(words) for words in islice(product(*by_word), _MOST_SINGULARS)}


def forms_of(name: str) -> set[str]:
    """Two names share a form when they differ only in case, accents, article, spaces or number."""
    return set(map(_joined, _singulars(normalise(name))))


def _sound(word: str) -> str:
    for letters, sound in _SAME_SOUNDS:
        word = letters.sub(sound, word)
    return word


def _is_slip(typed: str, word: str) -> bool:
    """A short word is one letter from many others, so the longer the word, the more is forgiven."""
    if typed == word or _sound(typed) == _sound(word):
        return True
    if re.findall(r"\d", typed) != re.findall(r"\d", word) or len(word) < 4:
        return False
    if sorted(typed) == sorted(word) and OSA.distance(typed, word) == 1:
        return True
    if len(word) < 5 or (typed[0] != word[0] and _sound(typed)[0] != _sound(word)[0] and len(word) < 8):
        return False
    distance = OSA.distance(typed, word)
    if len(word) >= 7:
        distance = min(distance, OSA.distance(_sound(typed), _sound(word)))
    return distance <= (2 if len(word) >= 10 else 1)


def _is_misspelling(typed: str, name: str) -> bool:
    typed_words, words = typed.split(), name.split()
    if len(typed_words) == len(words):
        return all(map(_is_slip, typed_words, words))
    return _is_slip(_joined(typed), _joined(name))


class Matcher:
    """`known_labels` are names of things: one of them is never taken for a misspelling of another."""

    def __init__(self, known_labels: Iterable[str] = ()) -> None:
        self._known = frozenset(_joined(normalise(label)) for label in known_labels)

    def matches(self, answer: str, accepted: Iterable[str]) -> bool:
        names = {normalise(name) for name in accepted} - {""}
        as_typed = {normalise(answer), _unaccented(_words(answer))} - {""}
        forms = {singular for form in as_typed for singular in _singulars(form)}
        joined = set(map(_joined, forms))
        if not joined.isdisjoint(map(_joined, names)):
            return True
        if not (joined.isdisjoint(self._known) and joined.isdisjoint(LOOK_ALIKES)):
            return False
        if any(not joined.isdisjoint(map(_joined, _singulars(name))) for name in names):
            return True
        slips = [
            1 if _sound(form) == _sound(name) else OSA.distance(_joined(form), _joined(name))
            for form, name in product(forms, names)
            if _is_misspelling(form, name)
        ]
        return bool(slips) and not self._has_nearer(joined, min(slips))

    def _has_nearer(self, forms: Iterable[str], distance: int) -> bool:
        """Is the answer more likely a misspelling of some other label?"""
        return any(
            process.extractOne(form, self._known, scorer=OSA.distance, score_cutoff=distance - 1)
            for form in forms
        )
