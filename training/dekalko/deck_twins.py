"""Keeps the built-in decks out of training, along with their recoloured, mirrored or redrawn copies."""

from collections.abc import Sequence

import cv2
import numpy as np

from emptyseat.data.dekalko.deck import BUILT_IN_DECKS, built_in_deck
from emptyseat.data.images import open_image
from emptyseat.models.dekalko.contours import Contours, find_contours
from emptyseat.models.dekalko.encoder import Vectors, unit
from emptyseat.models.dekalko.raster import ink_of
from emptyseat.training.dekalko.traced import Traced

_SIDE = 48
_TWIN_LIKENESS = 0.8


def without_deck_twins(pictures: Sequence[Traced]) -> list[Traced]:
    """Drops each picture whose outline lies on that of a card with the same label."""
    if not pictures:
        return []
    cards = [card for name in BUILT_IN_DECKS for card in built_in_deck(name).cards]
    outlines = np.stack([_outline(find_contours(open_image(card.photo))) for card in cards])
    known = unit(np.concatenate([outlines, outlines[..., ::-1]]).reshape(2 * len(cards), -1))
    theirs = unit(np.stack([_outline(picture.contours).ravel() for picture in pictures]))
    same_label = np.equal.outer([p.label for p in pictures], [card.labels["en"] for card in cards] * 2)
    likeness = (theirs @ known.T * same_label).max(axis=1)
    return [picture for picture, like in zip(pictures, likeness, strict=True) if like < _TWIN_LIKENESS]


def _outline(contours: Contours) -> Vectors:
    return np.asarray(cv2.blur(ink_of(contours.outline, _SIDE, pen=1), (2, 2)), np.float32)
