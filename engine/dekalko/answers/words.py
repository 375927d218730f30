"""The forms of a name that differ only in case, accents, punctuation, article or number."""

import re
import unicodedata
from itertools import islice, product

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
_MOST_SINGULARS = 64


def _words(text: str) -> str:
    """Lower-case words, accents kept. Text with no word (an emoji) stays as it is."""
    composed = unicodedata.normalize("NFKC", text.translate(_LIGATURES)).casefold().translate(_LIGATURES)
    visible = "".join(char for char in composed if unicodedata.category(char) != "Cf")
    spaced = "".join(char if unicodedata.category(char)[0] in "LNM" else " " for char in visible)
    return " ".join(spaced.split()) if any(map(str.isalnum, spaced)) else visible.strip()


def unaccented(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


def words_of(text: str) -> tuple[str, ...]:
    """Lower-case words with no accent."""
    return tuple(unaccented(_words(text)).split())


def normalise(text: str) -> str:
    """Lower-case words with no accent, punctuation or leading article."""
    # Articles go first, while "thé" is not yet "the".
    return unaccented(_ARTICLE.sub("", _words(text)))


def joined(name: str) -> str:
    return name.replace(" ", "")


def singulars(name: str) -> set[str]:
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
    return set(map(joined, singulars(normalise(name))))
