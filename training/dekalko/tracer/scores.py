"""How well subjects are found, and added strokes caught."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np
from PIL import Image

from emptyseat.models.dekalko.additions.judge import shipped_judge
from emptyseat.models.dekalko.additions.stroke_evidence import Backdrop
from emptyseat.models.dekalko.pixels import on_white
from emptyseat.models.dekalko.tracer import proposals
from emptyseat.models.dekalko.tracer.contours import Contours
from emptyseat.models.dekalko.tracer.subject import find_subject
from emptyseat.training.dekalko.datasets.masked_photos import MaskedPhoto
from emptyseat.training.dekalko.simulation.cheats import CHEATS, HANDS, Cheat, honest_tracing, large_addition
from emptyseat.training.evaluation.intervals import Estimate, proportion

ADDITIONS = {**CHEATS, "large addition": large_addition}


def overlap(photo: MaskedPhoto) -> float:
    """The intersection over union of the subject found and the photo's mask."""
    image, mask = photo.open()
    true = (np.asarray(mask) > 127) * np.uint8(255)
    return proposals.overlap(find_subject(on_white(image)), true)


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
