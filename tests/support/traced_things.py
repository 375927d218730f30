"""Pictures whose lines are known, and a guesser whose mind is."""

import uuid

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from emptyseat.models.dekalko.guesser.guesser import Guesser
from emptyseat.models.dekalko.polylines import resampled

WALLS = [(60, 340), (60, 160), (200, 40), (340, 160), (340, 340)]
WINDOW = (100, 180, 160, 240)
DOOR = (220, 220, 290, 340)


def house(hidden=(0, 0, 0)):
    """A cut-out with a hole for a window, and a door of another colour."""
    image = Image.new("RGBA", (480, 400), (*hidden, 0))
    pen = ImageDraw.Draw(image)
    pen.polygon(WALLS, "firebrick")
    pen.rectangle(DOOR, "gold")
    pen.rectangle(WINDOW, (*hidden, 0))
    return image


def in_a_garden(cut_out):
    """The cut-out before a sky and rough grass."""
    grain = np.random.default_rng(0).normal(0, 25, (cut_out.height, cut_out.width, 1))
    is_grass = (np.arange(cut_out.height) > 0.6 * cut_out.height)[:, None, None]
    pixels = np.where(is_grass, np.add((70, 130, 50), grain), (150, 190, 235)).clip(0, 255)
    photo = Image.fromarray(pixels.astype(np.uint8)).filter(ImageFilter.GaussianBlur(1))
    photo.paste(cut_out, mask=cut_out)
    return photo


def line(*points):
    return np.array(points, np.float32)


def box(left, top, right, bottom):
    return line((left, top), (right, top), (right, bottom), (left, bottom), (left, top))


def strays(strokes, others):
    """For each point along `strokes`, its distance to `others`."""
    ours, theirs = (
        np.concatenate([resampled(one, 2) for one in part]) @ [1, 1j] for part in (strokes, others)
    )
    return np.abs(ours[:, None] - theirs).min(axis=1)


class ScriptedGuesser:
    """`opinion(strokes)` gives {label: probability}. An embedding is the number of an opinion."""

    sees_photos = False

    def __init__(self, opinion):
        self.fingerprint = uuid.uuid4().hex
        self._opinion = opinion
        self._opinions = []

    @property
    def drawings_seen(self):
        return len(self._opinions)

    def embed(self, drawings):
        self._opinions += map(self._opinion, drawings)
        return np.arange(self.drawings_seen, dtype=np.float32)[-len(drawings) :, None]

    def logits(self, embeddings, labels):
        return np.log([[self._opinions[int(n)].get(label, 1e-15) for label in labels] for (n,) in embeddings])

    trusted = Guesser.trusted

    def rival_logit(self, embeddings):
        return np.log([[max(1 - sum(self._opinions[int(n)].values()), 1e-15)] for (n,) in embeddings])
