"""How far a typed word is from a name: by its sound, or by a slip of the finger."""

import re
from functools import lru_cache

from jellyfish import metaphone
from phonetic_fr import phonetic
from rapidfuzz.distance import OSA

from emptyseat.engine.dekalko.answers.words import joined

SAME_SOUND, SWAP, ONE_SLIP, ALMOST_SAME_SOUND, TWO_SLIPS = 0.5, 0.5, 1.0, 1.5, 2.0
PER_LETTER = 0.05  # among names that sound alike, the one that is spelt most alike is meant

_SILENT = re.compile(r"(.)(?=\1)|e$")

# The libraries were made for surnames. These are the further sounds that children spell in several ways.
_RESPELLINGS = {
    locale: [(re.compile(letters), sound) for letters, sound in rules]
    for locale, rules in {
        "fr": (
            (r"(?<=[aeiouy])s(?=[aeiouy])", "z"),
            (r"(?<=[aeu])ill?(?=es?\b|\b)|(?<=[aeu])ill|(?<=i)ll", "y"),
            (r"(?<=[aeu])y\b", "ye"),
            (r"(?<=a)o(?=n\b)", ""),
            (r"ai(?![nm]\b|[nm][^aeiouy])|ei(?![nm]\b|[nm][^aeiouy])|a(?=yo)", "e"),
            (r"\bx|\bgz", "z"),
            (r"x(?=[aeiouy])", "ks"),
            (r"\boe(?=y)", "eu"),
            (r"(?<=[aeiou])n[iy](?=[aeou])", "gn"),
            (r"wa", "oi"),
        ),
        "en": (
            (r"(.)\1", r"\1"),
            (r"t(?=ure\b)", "ch"),
            (r"dge", "je"),
            (r"(?<=i)gh|(?<=\bg)h|(?<=s)c(?=[eiy])|(?<=s)w(?=or)", ""),
            (r"(?<=[aeiou])(?:re(?=s?\b)|r(?![aeiouy])|h(?![aeiouy]))", ""),
            (r"qu", "kw"),
            (r"\by[ou]+|\beu", "u"),
            (r"(?<=[aeo])w", "u"),
            (r"(?<=s)t(?=le\b)", ""),
        ),
    }.items()
}
# Letters that can be read in a second way.
_OTHER_READINGS = {
    "fr": [
        (r"(?<=[^aeiouy])$", "e"),  # a last consonant that is said: `limas`
        (r"(?<=.)c(?=[aou])", "ss"),  # a cedilla, which goes with the accents
    ],
    "en": [
        (r"ch", "k"),
        (r"th", "f"),
        (r"th", "t"),
        (r"g(?=[ei])", "k"),
        (r"dge\b", "ch"),
        (r"c[ei](?=a)", "sh"),
        ("rr", ""),
    ],
}


@lru_cache(maxsize=16_384)
def _sounds(name: str, locale: str) -> frozenset[str]:
    """Word by word and as one word, since a child may not know where the spaces go."""
    read = {name, *(re.sub(letters, sound, name) for letters, sound in _OTHER_READINGS[locale])}
    spaced = {words for one in read for words in (one, joined(one))}
    return frozenset("".join(_sound(word, locale) for word in words.split()) for words in spaced) - {""}


def _sound(word: str, locale: str) -> str:
    for letters, sound in _RESPELLINGS[locale]:
        word = letters.sub(sound, word)
    return str(phonetic(word)).replace("Z", "S") if locale == "fr" else metaphone(word)


def sounds_alike(typed: str, name: str, locale: str) -> bool:
    return not _sounds(typed, locale).isdisjoint(_sounds(name, locale))


def differs_silently(typed: str, name: str) -> bool:
    """Only by double letters, a last `e`, `k` or `y`: `starr`, `fleure`, `kat`."""
    return len({_SILENT.sub("", word).replace("k", "c").replace("y", "i") for word in (typed, name)}) == 1


def distance(typed: str, name: str, locale: str) -> float | None:
    """None if `typed` cannot be a misspelling of `name`. The longer the name, the more is forgiven."""
    ours, theirs = joined(typed), joined(name)
    if re.findall(r"\d", ours) != re.findall(r"\d", theirs) or len(ours) < 2:
        return None
    letters = OSA.distance(ours, theirs)
    kind = _kind_of_slip(typed, name, locale, letters)
    return None if kind is None else kind + PER_LETTER * letters


def _kind_of_slip(typed: str, name: str, locale: str, letters: int) -> float | None:
    ours, theirs = joined(typed), joined(name)
    longest = max(len(ours), len(theirs))
    heard = [(a, b) for a in _sounds(typed, locale) for b in _sounds(name, locale)]
    # An English sound has no vowels, so the letters must agree a little too.
    if sounds_alike(typed, name, locale) and (locale == "fr" or letters <= 0.75 * longest):
        return SAME_SOUND
    same_start = ours[0] == theirs[0] or any(a[0] == b[0] for a, b in heard)
    if letters == 1 and len(theirs) >= 4 and sorted(ours) == sorted(theirs):
        return SWAP
    if letters == 1 and len(theirs) >= 4 and (same_start or len(theirs) >= 6):
        return ONE_SLIP
    if (
        same_start
        and letters <= longest / 2
        and any(len(b) >= 5 and OSA.distance(a, b) == 1 for a, b in heard)
    ):
        return ALMOST_SAME_SOUND
    return TWO_SLIPS if same_start and letters == 2 and len(theirs) >= 8 else None
