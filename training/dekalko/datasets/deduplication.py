"""Finds recoloured, mirrored or redrawn copies of pictures, by their outlines."""

from collections import defaultdict
from collections.abc import Sequence

import cv2
import numpy as np

from emptyseat.data.dekalko.deck import BUILT_IN_DECKS, built_in_deck
from emptyseat.models.dekalko.guesser.encoder import Vectors, unit
from emptyseat.models.dekalko.raster import ink_of
from emptyseat.models.dekalko.tracer.contours import Contours, card_contours
from emptyseat.training.dekalko.datasets.traced import Traced

_SIDE = 48
_COPY_LIKENESS = 0.8
_NEAR_COPY_LIKENESS = 0.5


def without_deck_copies(pictures: Sequence[Traced]) -> list[Traced]:
    """Drops each picture whose outline lies on that of a built-in card with the same label, if it has one."""
    if not pictures:
        return []
    cards = [card for deck in BUILT_IN_DECKS for card in built_in_deck(deck).cards]
    return _unlike(pictures, [(card.labels["en"], card_contours(card)) for card in cards], _COPY_LIKENESS)


def novel_held_out(pictures: Sequence[Traced]) -> list[Traced]:
    """Held-out pictures that are as new to the model as a user's would be.

    Icon sets copy each other, and Caltech's photos of a label share a pose. Calibrating on those would
    make the model too sure.
    """
    trained = [(each.label, each.contours) for each in pictures if each.label and not each.held_out]
    held_out = [each for each in pictures if each.label and each.held_out and each.kind != "photo"]
    return _unlike(held_out, trained, _NEAR_COPY_LIKENESS)


def _unlike(pictures: Sequence[Traced], known: Sequence[tuple[str, Contours]], limit: float) -> list[Traced]:
    by_label: defaultdict[str | None, list[Vectors]] = defaultdict(list)
    for label, contours in known:
        outline = _outline(contours)
        both_ways = [unit(outline.ravel()), unit(outline[:, ::-1].ravel())]
        by_label[label] += both_ways
        by_label[None] += both_ways

    def likeness(picture: Traced) -> float:
        own = unit(_outline(picture.contours).ravel())
        return max((float(own @ other) for other in by_label[picture.label]), default=0)

    return [picture for picture in pictures if likeness(picture) < limit]


def _outline(contours: Contours) -> Vectors:
    return np.asarray(cv2.blur(ink_of(contours.outline, _SIDE, pen=1), (2, 2)), np.float32)
