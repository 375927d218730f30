"""The lines of a photo that a player could trace: its subject's outline, then the lines inside it."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Self

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image
from pydantic import BaseModel, Field

from emptyseat.data.dekalko.deck import PhotoCard
from emptyseat.data.images import open_image
from emptyseat.engine.errors import InputError
from emptyseat.engine.versions import check_version
from emptyseat.models.dekalko.drawing import Strokes
from emptyseat.models.dekalko.pixels import Pixels, on_white, scaled
from emptyseat.models.dekalko.polylines import Line, simplified, smoothed
from emptyseat.models.dekalko.tracer.edges import inner_lines
from emptyseat.models.dekalko.tracer.subject import find_subject

FORMAT_VERSION = 1
WORKING_SIZE = 240  # the subject's longer side, so that the photo's resolution changes nothing
LARGE_ENOUGH = 640
MARGIN = 4
MOST_OUTLINES = 12
MOST_INNER_LINES = 24


Share = Annotated[float, Field(ge=0, le=1)]


class Choice(BaseModel, frozen=True):
    """How a card's lines were chosen. Bots draw all of such lines."""

    name: str  # the English label that they were chosen for
    chance: Share | None = None  # that they are guessed; none for a name that only deck memory can give
    tap: tuple[Share, Share] | None = None  # where the owner pointed at the subject
    by_hand: bool = False  # the owner's own tracing, all of it in `outline`


@dataclass(frozen=True, eq=False)
class Contours:
    """Lines in the pixels of a photo of `size` (width, height). Each list has its best lines first."""

    size: tuple[int, int]
    outline: Strokes
    inner: Strokes
    choice: Choice | None = None

    # Equal by content, so that what is worked out for a card can be cached under its contours.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Contours) and self._content() == other._content()

    def __hash__(self) -> int:
        return hash(self._content())

    def _content(self) -> tuple[object, ...]:
        lines = (line.tobytes() for line in [*self.outline, *self.inner])
        return (self.size, self.choice, len(self.outline), *lines)

    def plain(self, inner: int = 8) -> Strokes:
        """The outline and the first inner lines: a tracing chosen with no help from a guesser."""
        return [*self.outline, *self.inner[:inner]]

    def resized(self, size: tuple[int, int]) -> Self:
        factor = np.divide(size, self.size, dtype=np.float32)
        outline, inner = ([line * factor for line in part] for part in (self.outline, self.inner))
        return replace(self, size=size, outline=outline, inner=inner)

    def to_bytes(self) -> bytes:
        def listed(lines: Strokes) -> list[list[float]]:
            return [line.astype(float).round(1).ravel().tolist() for line in lines]

        fields: dict[str, object] = {
            "size": self.size,
            "outline": listed(self.outline),
            "inner": listed(self.inner),
        }
        if self.choice:
            fields["choice"] = self.choice.model_dump()
        return zlib.compress(
            json.dumps({"version": FORMAT_VERSION, **fields}, separators=(",", ":")).encode()
        )

    @classmethod
    def from_bytes(cls, stored: bytes) -> Self:
        def lines(listed: list[list[float]]) -> Strokes:
            found = [np.array(line, np.float32).reshape(-1, 2) for line in listed]
            if not all(line.size and np.isfinite(line).all() for line in found):
                raise ValueError("an empty line, or a point that is no number")
            return found

        try:
            fields = json.loads(zlib.decompressobj().decompress(stored, 4_000_000))
            check_version("This file of contours", fields["version"], FORMAT_VERSION)
            width, height = fields["size"]
            if min(width, height) < 1:
                raise ValueError("an empty photo")
            choice = Choice.model_validate(fields["choice"]) if "choice" in fields else None
            return cls((int(width), int(height)), lines(fields["outline"]), lines(fields["inner"]), choice)
        except (zlib.error, ValueError, KeyError, TypeError, OverflowError) as error:
            raise InputError("bad_contours", "A card's stored contours are damaged.") from error


def card_contours(card: PhotoCard) -> Contours:
    """Those kept with the card, or else those found in its photo."""
    return Contours.from_bytes(card.contours) if card.contours else find_contours(open_image(card.photo))


def find_contours(image: Image.Image) -> Contours:
    """The contours of a cut-out, or of the subject of a photo. A blank picture has none."""
    if (factor := max(image.size) // LARGE_ENOUGH) > 1:
        found = find_contours(image.convert("RGBA" if image.has_transparency_data else "RGB").reduce(factor))
        outline, inner = ([line * factor for line in part] for part in (found.outline, found.inner))
        return Contours(image.size, outline, inner)
    mask = cut_out_mask(image)
    return contours_of(image, find_subject(on_white(image)) if mask is None else mask)


def cut_out_mask(image: Image.Image) -> Pixels | None:
    """The alpha channel, where it cuts a subject out and does more than round a photo's corners."""
    if not image.has_transparency_data:
        return None
    alpha = np.asarray(image.convert("RGBA").getchannel("A"))
    return alpha if np.mean(alpha <= alpha.max() // 2) > 0.03 else None


def contours_of(image: Image.Image, mask: Image.Image | NDArray[np.generic]) -> Contours:
    """The contours of the part of `image` under `mask`, which has the same size and is 0 outside it."""
    levels = np.asarray(mask.convert("L") if isinstance(mask, Image.Image) else mask)
    if levels.shape != (image.height, image.width):
        raise InputError("bad_mask", "The mask must have the size of its picture.")
    if not levels.any():
        return Contours(image.size, [], [])
    cover = cv2.convertScaleAbs(levels.astype(np.float32), alpha=255 / float(levels.max()))
    close_up = CloseUp(on_white(image), np.asarray(cover, np.uint8))
    return close_up.contours(close_up.edges())


class CloseUp:
    """A subject at the working size. `mask` has the photo's size, and runs from 0 to 255."""

    def __init__(self, photo: Pixels, mask: Pixels) -> None:
        left, top, width, height = cv2.boundingRect((mask > 100).view(np.uint8))
        self._size, self._corner = (photo.shape[1], photo.shape[0]), (left, top)
        self._box = np.s_[top : top + height, left : left + width]
        self._scale = WORKING_SIZE / max(width, height)
        self.rgb = np.pad(scaled(photo[self._box], self._scale), [(MARGIN, MARGIN)] * 2 + [(0, 0)], "edge")
        self.subject = self.cropped(mask)
        self.outline = _outline(self.subject)

    def cropped(self, mask: Pixels) -> Pixels:
        # Under one half, so that whiskers and spokes thinner than a pixel stay.
        return np.pad(scaled(mask[self._box], self._scale) > 100, MARGIN).view(np.uint8)

    def edges(self, clear_of: Sequence[Line] = (), most: int = MOST_INNER_LINES) -> list[Line]:
        return inner_lines(self.rgb, self.subject, [*self.outline, *clear_of], most)

    def contours(self, inner: Sequence[Line]) -> Contours:
        outline = [self._in_photo(line, 3) for line in self.outline]
        return Contours(self._size, outline, [self._in_photo(line, 6) for line in inner])

    def _in_photo(self, line: Line, reach: int) -> Line:
        points = (simplified(smoothed(line, reach), 0.5) - MARGIN + 0.5) / self._scale + self._corner
        return np.asarray(points.clip(0, np.subtract(self._size, 1)), np.float32)


def _outline(subject: Pixels) -> list[Line]:
    """The borders of the subject's parts and holes, largest first, without specks and slits."""
    borders, family = cv2.findContours(subject, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    kept: list[tuple[float, Line]] = []
    for number, border in enumerate(borders):
        area, is_hole = cv2.contourArea(border), family[0, number, 3] >= 0
        if area >= max(60, 1.2 * len(border)) if is_hole else len(border) >= 28:
            points = np.asarray(border, np.float32).reshape(-1, 2)
            kept.append((area + 2 * len(border), np.concatenate([points, points[:1]])))
    kept.sort(key=lambda entry: -entry[0])
    return [line for _, line in kept[:MOST_OUTLINES]]
