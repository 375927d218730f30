"""What a bot makes of a drawing."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from emptyseat.data.dekalko.lexicon import matcher_for
from emptyseat.engine.dekalko.answers.matcher import Verdict
from emptyseat.models.dekalko.bot.deck_memory import DeckMemory
from emptyseat.models.dekalko.drawing import Strokes
from emptyseat.models.dekalko.guesser.embedding_cache import embedded, trusted
from emptyseat.models.dekalko.guesser.guesser import Guesser

Belief = NDArray[np.float64]  # a probability for each label; what is missing from 1 is "none of these"
IN_MIND = 12  # the likeliest labels, among which a bot looks for its answer
_OPEN_MINDEDNESS = 0.75  # a power of the probabilities: under 1, second thoughts count for more
_EYE_SPREAD = 0.5  # of their logarithms


@dataclass(frozen=True)
class Sight:
    """A guesser, the labels that it chooses among, and how much it remembers of the deck."""

    guesser: Guesser
    labels: tuple[str, ...]
    memory: DeckMemory | None = None
    memory_weight: float = 0
    on_disk: bool = False

    def belief(self, drawing: Strokes) -> Belief:
        if not drawing:
            return np.zeros(len(self.labels))
        beliefs = trusted(self.guesser, [drawing], self.labels, on_disk=self.on_disk)
        if self.memory is not None and self.memory.labels:
            embeddings = embedded(self.guesser, [drawing], on_disk=self.on_disk)
            beliefs = self.memory.recall(beliefs, embeddings, self.labels, self.memory_weight)
        return np.asarray(beliefs[0], np.float64)


def overlooking_the_best(belief: Belief) -> Belief:
    """A slip: the best guess does not come to mind, and the look-alikes take half of its share."""
    best = int(belief.argmax())
    others = np.sqrt(belief)
    others[best] = 0
    shared: Belief = belief + others / (others.sum() or 1) * belief[best] / 2
    shared[best] = 0
    return shared


def with_its_own_eye(belief: Belief, rng: np.random.Generator) -> Belief:
    """No two players see a drawing alike. The labels in mind keep their total, and share it otherwise."""
    in_mind = _in_mind(belief)
    weights = belief[in_mind] ** _OPEN_MINDEDNESS * rng.lognormal(0, _EYE_SPREAD, len(in_mind))
    seen = np.zeros_like(belief)
    seen[in_mind] = belief[in_mind].sum() * weights / (weights.sum() or 1)
    return seen


def after_answers(
    belief: Belief, labels: tuple[str, ...], locale: str, wrong: Sequence[str], close: str | None = None
) -> Belief:
    """Rule out each label that would have got other verdicts. The rest become likelier."""
    left = np.zeros_like(belief)
    for number in _in_mind(belief):
        is_out = any(_verdict(answer, labels[number], locale) == "right" for answer in wrong)
        if not is_out and (close is None or _verdict(close, labels[number], locale) == "close"):
            left[number] = belief[number]
    none_of_these = max(1 - float(belief.sum()), 0) if close is None else 0
    return left / max(none_of_these + float(left.sum()), 1e-9)


def _in_mind(belief: Belief) -> NDArray[np.intp]:
    return np.argsort(-belief, kind="stable")[:IN_MIND]


@lru_cache(maxsize=4096)
def _verdict(answer: str, label: str, locale: str) -> Verdict:
    return matcher_for().judge(answer, {locale: label})
