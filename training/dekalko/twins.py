"""Finds recoloured, mirrored or redrawn copies of pictures, by their outlines."""

from collections import defaultdict
from collections.abc import Sequence

import cv2
import numpy as np

from emptyseat.data.dekalko.deck import BUILT_IN_DECKS
from emptyseat.models.dekalko.contours import Contours
from emptyseat.models.dekalko.encoder import Vectors, unit
from emptyseat.models.dekalko.raster import ink_of
from emptyseat.training.dekalko.shipped_memory import traced_cards
from emptyseat.training.dekalko.traced import Traced

_SIDE = 48
_TWIN_LIKENESS = 0.8
_COUSIN_LIKENESS = 0.5


def without_deck_twins(pictures: Sequence[Traced]) -> list[Traced]:
    """Drops each picture whose outline lies on that of a built-in card with the same label."""
    if not pictures:
        return []
    known = [card for deck in BUILT_IN_DECKS for card in traced_cards(deck)]
    return _unlike(pictures, known, _TWIN_LIKENESS)


def novel_held_out(pictures: Sequence[Traced]) -> list[Traced]:
    """Held-out pictures that are as new to the model as a user's would be.

    Icon sets copy each other, and Caltech's photos of a label share a pose. Calibrating on those would
    make the model too sure.
    """
    trained = [(picture.label, picture.contours) for picture in pictures if not picture.held_out]
    return _unlike([p for p in pictures if p.held_out and p.kind != "photo"], trained, _COUSIN_LIKENESS)


def _unlike(pictures: Sequence[Traced], known: Sequence[tuple[str, Contours]], limit: float) -> list[Traced]:
    by_label: defaultdict[str, list[Vectors]] = defaultdict(list)
    for label, contours in known:
        outline = _outline(contours)
        by_label[label] += [unit(outline.ravel()), unit(outline[:, ::-1].ravel())]

    def likeness(picture: Traced) -> float:
        own = unit(_outline(picture.contours).ravel())
        return max((float(own @ other) for other in by_label[picture.label]), default=0)

    return [picture for picture in pictures if likeness(picture) < limit]


def _outline(contours: Contours) -> Vectors:
    return np.asarray(cv2.blur(ink_of(contours.outline, _SIDE, pen=1), (2, 2)), np.float32)
