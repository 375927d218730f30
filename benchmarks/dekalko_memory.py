"""Deck memory against a careless hand that no training saw.

python benchmarks/dekalko_memory.py [--model M]        measures it on decks of the built-in photos, renamed
python benchmarks/dekalko_memory.py --fit CALTECH      fits its two constants on photos that are in no deck
"""

import argparse
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from emptyseat.data.dekalko.deck import built_in_deck
from emptyseat.data.images import open_image
from emptyseat.models.dekalko.bot.deck_memory import DeckMemory, recognition
from emptyseat.models.dekalko.drawing import Strokes, first_part
from emptyseat.models.dekalko.guesser.embedding_cache import embedded
from emptyseat.models.dekalko.guesser.guesser import Guesser, load_guesser
from emptyseat.models.dekalko.polylines import line_length, resampled
from emptyseat.models.dekalko.tracer.contours import Contours, card_contours, find_contours
from emptyseat.training.dekalko.simulation.careless_hand import careless_hand
from emptyseat.training.evaluation.intervals import proportion

DECK_SIZE = 24
SHARES = (1, 0.7, 0.4)


def traced(contours: Contours, share: float, rng: np.random.Generator) -> Strokes:
    """A finished tracing, or a share of the outline begun anywhere and in either direction."""
    if share == 1:
        return careless_hand(
            [*contours.outline, *(line for line in contours.inner[:10] if rng.random() < 0.7)], rng
        )
    loop = resampled(contours.outline[0], line_length(contours.outline[0]) / 300)
    begun = np.roll(loop, rng.integers(len(loop)), axis=0)[:: rng.choice([-1, 1])]
    return careless_hand(first_part([begun], share), rng)


def renamed(cards: list[Contours]) -> list[tuple[str, Contours]]:
    return [(f"Zq {number}", contours) for number, contours in enumerate(cards)]


def measure(guesser: Guesser, rng: np.random.Generator) -> None:
    """Each deck has 24 cards under names that mean nothing, and 24 others under their own."""
    cards = [(card.labels["en"], card_contours(card)) for card in built_in_deck("photos").cards]
    cards = [cards[number] for number in rng.permutation(len(cards))]
    right: dict[str, list[bool]] = {}
    for start in range(0, len(cards), DECK_SIZE):
        remembered = renamed([contours for _, contours in cards[start : start + DECK_SIZE]])
        everyday = (cards * 2)[start + DECK_SIZE : start + 2 * DECK_SIZE]
        memory, labels = (
            DeckMemory(guesser, remembered),
            sorted({label for label, _ in remembered + everyday}),
        )
        for title, asked, share, weights in (
            *((f"Remembered, {share:.0%} drawn", remembered, share, [1]) for share in SHARES),
            ("Everyday, finished", everyday, 1, [1, 0]),
        ):
            embeddings = embedded(guesser, [traced(card, share, rng) for _, card in asked], on_disk=True)
            for weight in weights:
                best = memory.beliefs(embeddings, labels, weight).argmax(axis=1)
                named = [labels[number] == label for number, (label, _) in zip(best, asked, strict=True)]
                right.setdefault(f"{title}, memory {'on' if weight else 'off'}", []).extend(named)
    for title, named in right.items():
        rate = proportion(sum(named), len(named))
        print(f"{title:36}{rate.value:6.1%} ({rate.low:.1%} to {rate.high:.1%})")


def fit(guesser: Guesser, folder: Path, rng: np.random.Generator) -> None:
    """Half of the photos are remembered. The others must be taken for none of them."""
    photos = rng.permutation(sorted(folder.glob("*/*.jpg")))[: 4 * DECK_SIZE]
    cards = [found for photo in photos if (found := find_contours(open_image(photo))).outline]
    known = len(cards) // 2
    asked = [(number, 1.0) for number in range(len(cards))] + [(number, 0.7) for number in range(known)]
    drawings = [traced(cards[number], share, rng) for number, share in asked]
    likeness = DeckMemory(guesser, renamed(cards[:known])).likeness(embedded(guesser, drawings, on_disk=True))
    truth = [min(number, known) for number, _ in asked]

    def loss(constants: np.ndarray) -> float:
        return float(-np.log(recognition(likeness, *constants)[np.arange(len(truth)), truth] + 1e-3).mean())

    best = minimize(loss, [25, 0.5], method="Nelder-Mead")
    print("sharpness {:.0f}, least likeness {:.2f}".format(*best.x), f"(loss {best.fun:.3f})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--fit", type=Path)
    parser.add_argument("--model")
    arguments = parser.parse_args()
    guesser, rng = load_guesser(arguments.model), np.random.default_rng(0)
    if arguments.fit:
        fit(guesser, arguments.fit, rng)
    else:
        measure(guesser, rng)


if __name__ == "__main__":
    main()
