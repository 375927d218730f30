"""How much a drawing, or a piece of a photo, looks like a card's name to the guesser."""

from collections.abc import Mapping, Sequence

import numpy as np
from PIL import Image

from emptyseat.data.dekalko import vocabulary
from emptyseat.data.dekalko.lexicon import matcher_for
from emptyseat.models.dekalko.bot.deck_memory import needs_memory
from emptyseat.models.dekalko.drawing import Strokes
from emptyseat.models.dekalko.guesser.embedding_cache import trusted
from emptyseat.models.dekalko.guesser.encoder import Vectors
from emptyseat.models.dekalko.guesser.guesser import Guesser

_LEAST_CHANCE = 1e-9


class Naming:
    """Scores are the log-odds of the name against the whole vocabulary. `names` are by locale."""

    def __init__(
        self, guesser: Guesser, photo: Image.Image, names: Mapping[str, str], accepted: Sequence[str] = ()
    ) -> None:
        self._guesser = guesser
        thing = matcher_for().thing_shown(names)  # `cat`, for `mon chat`
        self.is_known = not needs_memory(names.values())
        name = thing or names.get("en") or next(iter(names.values()))
        self._labels = tuple(dict.fromkeys([*vocabulary.labels("en"), name]))
        word = vocabulary.find_one(name, "en")
        right = {name, *accepted, *(word.accepted("en") if word else ())}
        if thing is None and guesser.sees_photos:  # `Rex` says nothing, but the photo shows a dog
            right.add(self._labels[self._chances_of([photo])[0].argmax()])
        self._is_right = np.array([label in right for label in self._labels])

    @property
    def sees_photos(self) -> bool:
        return self._guesser.sees_photos

    @property
    def has_meaning(self) -> bool:
        """If not, the scores are noise."""
        return self.is_known or self.sees_photos

    def of_drawings(self, drawings: Sequence[Strokes]) -> Vectors:
        return self._log_odds(trusted(self._guesser, drawings, self._labels))

    def of_photos(self, photos: Sequence[Image.Image]) -> Vectors:
        return self._log_odds(self._chances_of(photos))

    def _chances_of(self, photos: Sequence[Image.Image]) -> Vectors:
        return self._guesser.trusted(self._guesser.embed_photos(photos), self._labels)

    def _log_odds(self, chances: Vectors) -> Vectors:
        right = chances[:, self._is_right].astype(np.float64).sum(axis=1).clip(_LEAST_CHANCE, 0.999)
        return np.asarray(np.log(right / (1 - right)), np.float32)
