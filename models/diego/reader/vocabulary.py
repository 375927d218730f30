"""What each word may mean. The network chooses among a word's roles, and cannot give it a new one."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from emptyseat.models.diego.reader.lexicon import REFUSED, near_words, word_roles
from emptyseat.models.diego.reader.network import Floats
from emptyseat.models.diego.reader.pieces import Piece
from emptyseat.models.diego.reader.tags import TAG_INDEX, TAGS

_UNKNOWN = TAG_INDEX["unknown"]


class Vocabulary:
    """The lexicon's words, and `own_words`, which a user's pairs taught. With None, any role is allowed."""

    def __init__(self, own_words: Mapping[str, Iterable[str]] | None) -> None:
        self._is_known = own_words is not None
        self._roles: dict[str, set[str]] = defaultdict(set)
        for word, roles in (*word_roles().items(), *(own_words or {}).items()):
            self._roles[word].update(roles)
        for word in REFUSED["look_alikes"]:
            self._roles.setdefault(word, set())
        self._words = tuple(self._roles)
        self._barred = lru_cache(8192)(self._barred_roles)

    def restrict(self, pieces: Sequence[Piece], probabilities: Floats) -> Floats:
        """The chance of a role that a word was never taught goes to `unknown`, in place."""
        for piece, row in zip(pieces, probabilities, strict=True):
            if piece.role:
                row[:] = 0
                row[TAG_INDEX["skip"]] = 1
            elif self._is_known and piece.kind == "word" and len(piece.text) > 1:
                barred = self._barred(piece.text.lower())
                doubt = row[barred].sum()
                row[barred], row[_UNKNOWN] = 0, doubt
        return probabilities

    def lists(self, word: str) -> bool:
        return word.lower() in self._roles

    def may_know(self, word: str) -> bool:
        return self.lists(word) or not self._is_known

    def _barred_roles(self, word: str) -> NDArray[np.bool_]:
        """A word that is not known may be a slip for any that is near."""
        meant = [word] if word in self._roles else near_words(word, self._words)
        roles = {role for one in meant for role in self._roles[one]}
        if not word.strip("o"):
            roles.add("letter_o")
        return np.array([tag not in roles or tag == "unknown" for tag in TAGS])
