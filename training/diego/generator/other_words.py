"""Real words that are no part of a number. Those that look like number words matter most."""

import re
import string
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from random import Random

from emptyseat.models.diego.reader.lexicon import FORMS, LOOK_ALIKES, number_tags
from emptyseat.models.diego.reader.pieces import normalise
from emptyseat.training.diego.generator.constructions import phrase_words
from emptyseat.training.diego.generator.marks import WORDS

# Debian's `wfrench` and `wamerican`. Without them, only the lexicon's look-alikes and made-up words serve.
WORD_LISTS = (Path("/usr/share/dict/french"), Path("/usr/share/dict/american-english"))
_COMMON_LETTERS = "eeaaiioonnrrssttu" + string.ascii_lowercase


@cache
def known_words() -> frozenset[str]:
    """Every word that a card with no slip may hold, without accents."""
    small = re.findall(
        r"(?<![:\w])[^\W\d]+",
        " ".join(way for ways in (*WORDS["fr"].values(), *WORDS["en"].values()) for way in ways),
    )
    words = {
        *number_tags(),
        *phrase_words(),
        *small,
        *(form for forms in FORMS for form in forms),
        "sqrt",
        "du",
        "des",
        "au",
        "aux",
    }
    return frozenset(normalise(word).lower() for word in words)


class OtherWords:
    def __init__(self, words: Iterable[str]) -> None:
        self.all = frozenset(word for word in words if word.isalpha()) - known_words()
        listed = sorted(self.all)
        long_known = [word for word in known_words() if len(word) > 2]
        starts, ends = {word[:4] for word in long_known}, {word[-5:] for word in long_known}
        alike = [word for word in listed if word[:4] in starts or word[:3] in starts or word[-5:] in ends]
        short = [word for word in listed if 1 < len(word) < 6]
        near = sorted({edit for word in known_words() for edit in _edits(word) if len(edit) > 1} & self.all)
        self._pools: list[list[str]] = [listed, alike, short, near, LOOK_ALIKES, []]

    def draw(self, rng: Random) -> str:
        (pool,) = rng.choices(self._pools, (2, 1.6, 1, 2, 0.4, 1))
        if pool:
            return rng.choice(pool)
        made_up = "".join(rng.choices(_COMMON_LETTERS, k=rng.randint(2, 12)))
        return self.draw(rng) if made_up in known_words() else made_up


@cache
def other_words() -> OtherWords:
    text = "\n".join(path.read_text("utf-8", "replace") for path in WORD_LISTS if path.is_file())
    plain = unicodedata.normalize("NFD", text.lower()).encode("ascii", "ignore").decode()
    return OtherWords([*plain.split(), *LOOK_ALIKES])


def _edits(word: str) -> Iterator[str]:
    for at in range(len(word) + 1):
        yield word[:at] + word[at + 1 :]
        yield word[:at] + word[at + 1 : at + 2] + word[at : at + 1] + word[at + 2 :]
        for letter in string.ascii_lowercase:
            yield word[:at] + letter + word[at:]
            yield word[:at] + letter + word[at + 1 :]
