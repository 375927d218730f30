"""How well subjects are found, and added strokes caught."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np
from PIL import Image

from emptyseat.models.dekalko.additions.judge import shipped_judge
from emptyseat.models.dekalko.additions.stroke_evidence import Backdrop
from emptyseat.models.dekalko.guesser.guesser import Guesser
from emptyseat.models.dekalko.pixels import Pixels, on_white
from emptyseat.models.dekalko.tracer import proposals
from emptyseat.models.dekalko.tracer.by_name import NamedPhotoTracer
from emptyseat.models.dekalko.tracer.contours import Contours
from emptyseat.models.dekalko.tracer.segmenter import Segmenter
from emptyseat.models.dekalko.tracer.subject import find_subject
from emptyseat.training.dekalko.datasets.masked_photos import MaskedPhoto
from emptyseat.training.dekalko.simulation.cheats import CHEATS, HANDS, Cheat, honest_tracing, large_addition
from emptyseat.training.evaluation.intervals import Estimate, proportion

ADDITIONS = {**CHEATS, "large addition": large_addition}


def overlap(photo: MaskedPhoto) -> float:
    """The intersection over union of the subject found and the photo's mask."""
    image, mask = photo.open()
    return _overlap_with(mask, find_subject(on_white(image)))


def named_overlap(photo: MaskedPhoto, guesser: Guesser, segmenter: Segmenter | None) -> float:
    """The same, for the subject that the photo's label chooses."""
    image, mask = photo.open()
    return _overlap_with(mask, NamedPhotoTracer(guesser, segmenter, image, {"en": photo.label}).subject())


def _overlap_with(mask: Image.Image, found: Pixels) -> float:
    true = np.asarray(mask.resize((found.shape[1], found.shape[0]))) > 127
    return proposals.overlap(found, true * np.uint8(255))


def flag_rates(
    photos: Iterable[tuple[Image.Image, Contours]], cheats: Mapping[str, Cheat] = ADDITIONS, seed: int = 0
) -> dict[str, Estimate]:
    """An honest tracing counts as flagged if any stroke is; an addition, if one of its own strokes is."""
    rng, judge = np.random.default_rng(seed), shipped_judge()
    flagged: defaultdict[str, list[bool]] = defaultdict(list)
    for image, contours in photos:
        backdrop = Backdrop(image)
        tracings = {name: honest_tracing(contours, hand, rng) for name, hand in HANDS.items()}
        for name, tracing in tracings.items():
            flagged[f"honest, {name}"].append(bool(judge.added(backdrop, tracing)))
        for name, cheat in cheats.items():
            honest = tracings[str(rng.choice(list(tracings)))]
            added = judge.added(backdrop, [*honest, *cheat(image.size, rng)])
            flagged[name].append(any(number >= len(honest) for number in added))
    return {name: proportion(sum(flags), len(flags)) for name, flags in flagged.items()}
