"""Deck memory against a careless hand that no training saw.

python benchmarks/dekalko_memory.py                    measures it on the built-in decks
python benchmarks/dekalko_memory.py --fit PICTURES…    fits its three weights on held-out training pictures
"""

import argparse
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from emptyseat.data.dekalko.deck import BUILT_IN_DECKS
from emptyseat.models.dekalko.contours import Contours
from emptyseat.models.dekalko.drawing import Strokes, first_part
from emptyseat.models.dekalko.guesser import Guesser, load_guesser, softmax
from emptyseat.models.dekalko.memory import DeckMemory
from emptyseat.models.dekalko.polylines import line_length, resampled
from emptyseat.training.dekalko.other_hand import other_hand
from emptyseat.training.dekalko.shipped_memory import traced_cards
from emptyseat.training.evaluation.intervals import proportion

Cards = list[tuple[str, Contours]]
TRIES = 3
DECK_SIZE = 150


def traced(contours: Contours, share: float, rng: np.random.Generator) -> Strokes:
    """A finished tracing, or a share of the outline begun anywhere and in either direction."""
    if share == 1:
        return other_hand(
            [*contours.outline, *(line for line in contours.inner[:10] if rng.random() < 0.7)], rng
        )
    loop = resampled(contours.outline[0], line_length(contours.outline[0]) / 300)
    begun = np.roll(loop, rng.integers(len(loop)), axis=0)[:: rng.choice([-1, 1])]
    return other_hand(first_part([begun], share), rng)


def measure(guesser: Guesser, name: str, cards: Cards, rng: np.random.Generator) -> None:
    labels, memory = sorted({label for label, _ in cards}), DeckMemory(guesser, cards)
    truth = np.array([labels.index(label) for label, _ in cards] * TRIES)
    for share in (1, 0.7, 0.4):
        drawings = [traced(contours, share, rng) for _, contours in cards * TRIES]
        odds = memory.probabilities(drawings, labels)
        top = proportion(np.sum(odds.argmax(axis=1) == truth) / TRIES, len(cards))
        print(
            f"{name:14}{share:4.0%} drawn: {top.value:6.1%} ({top.low:.1%} to {top.high:.1%}),"
            f" mean confidence {odds.max(axis=1).mean():.1%}"
        )


def fit(guesser: Guesser, sources: list[Path], rng: np.random.Generator) -> None:
    from emptyseat.training.dekalko.traced import traced_pictures

    pictures = [(t.label, t.contours) for source in sources for t in traced_pictures(source) if t.held_out]
    cards = [pictures[number] for number in rng.permutation(len(pictures))[: 2 * DECK_SIZE]]
    labels, memory = sorted({label for label, _ in cards}), DeckMemory(guesser, cards[:DECK_SIZE])
    # One drawing in five is of a card that is not remembered, as a free drawing would be.
    asked = [(card, share) for card in cards[:DECK_SIZE] for share in (1, 1, 0.7, 0.4)]
    asked += [(card, 1) for card in cards[DECK_SIZE:]]
    embeddings = guesser.embed([traced(contours, share, rng) for (_, contours), share in asked])
    logits, likeness = guesser.logits(embeddings, labels), memory.likeness(embeddings, labels)
    truth = [labels.index(label) for (label, _), _ in asked]

    def loss(weights: np.ndarray) -> float:
        text, remembered, least = weights
        odds = softmax(text * logits + remembered * np.maximum(likeness - least, 0))
        return float(-np.log(odds[np.arange(len(truth)), truth] + 1e-6).mean())

    best = minimize(loss, [0.5, 25, 0.5], method="Nelder-Mead")
    print(
        "text weight {:.2f}, memory weight {:.1f}, least likeness {:.2f}".format(*best.x),
        f"(loss {best.fun:.3f})",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--fit", type=Path, nargs="+")
    arguments = parser.parse_args()
    guesser, rng = load_guesser(), np.random.default_rng(0)
    if arguments.fit:
        fit(guesser, arguments.fit, rng)
        return
    for deck in BUILT_IN_DECKS:
        measure(guesser, deck, traced_cards(deck), rng)


if __name__ == "__main__":
    main()
