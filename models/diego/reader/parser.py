"""The parser: a network scores whether to read on, or to join the last spans and by which operation.

A best-first search follows its scores. It takes a number of steps that is linear in the card's length.
"""

import heapq
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from emptyseat.engine.diego.expression import Tree, Value, evaluate
from emptyseat.engine.diego.two_readings import as_percent_change
from emptyseat.engine.errors import InputError, LimitError
from emptyseat.engine.yielding import give_way
from emptyseat.models.diego.reader.meaning import Meaning, number, unreadable
from emptyseat.models.diego.reader.operations import ACTIONS, REFUSE, SHIFT, operate
from emptyseat.models.diego.reader.phrases import KnownPhrases
from emptyseat.models.diego.reader.stack import PLACES_SEEN, Sight, Stack, sights_ahead
from emptyseat.models.diego.reader.tagger import Floats
from emptyseat.models.diego.reader.tokens import Token

BUCKETS, EMBEDDING, HIDDEN = 4096, 24, (256, 128)
# Where a card can be read in several ways, the share of its probability that the usual one keeps.
_USUAL_SHARE = 0.8
# What is left of a reading's probability after each phrase that training never showed.
_NEW_PHRASE_TRUST = 0.7
# The weight of "this is no number", against those of a card's readings.
_NO_NUMBER = 0.002
# The search leaves what is less likely than this, or than this share of the best reading.
_LEAST_LIKELY, _LEAST_SHARE = 2e-4, 0.005
_STEPS_A_TOKEN, _SPARE_STEPS = 4, 80

Scorer = Callable[[Sight], Floats]
"""The probability of each of `ACTIONS`."""


@dataclass(frozen=True, slots=True)
class Candidate:
    """One reading of a card. What a card's candidates lack of 1 is the chance that none of them is right."""

    tree: Tree
    value: Value
    probability: float


def weight_shapes() -> dict[str, tuple[int, ...]]:
    """Every tensor of the parser's weights, as the training network names them."""
    sizes = (PLACES_SEEN * EMBEDDING, *HIDDEN, len(ACTIONS))
    shapes: dict[str, tuple[int, ...]] = {"traits.weight": (BUCKETS, EMBEDDING)}
    for index in range(len(sizes) - 1):
        shapes[f"layers.{index}.weight"] = (sizes[index + 1], sizes[index])
        shapes[f"layers.{index}.bias"] = (sizes[index + 1],)
    return shapes


@lru_cache(maxsize=20_000)
def hashed(traits: str) -> tuple[int, ...]:
    """Two rows for each trait, so that no two share all of theirs."""
    hashes = [zlib.crc32(trait.encode(errors="replace")) for trait in traits.split()]
    return tuple(row % BUCKETS for one in hashes for row in (one, one >> 16))


class ParserNetwork:
    def __init__(self, weights: Mapping[str, NDArray[np.floating]]) -> None:
        tensors = {name: np.asarray(tensor, np.float32) for name, tensor in weights.items()}
        self._layers = [
            (tensors[f"layers.{n}.weight"], tensors[f"layers.{n}.bias"]) for n in range(len(HIDDEN) + 1)
        ]
        self._embedded = lru_cache(20_000)(
            lambda traits: tensors["traits.weight"][list(hashed(traits))].sum(axis=0)
        )

    def __call__(self, sight: Sight) -> Floats:
        state = np.concatenate(list(map(self._embedded, sight)))
        for weight, bias in self._layers[:-1]:
            state = np.maximum(weight @ state + bias, 0)
        weight, bias = self._layers[-1]
        scores = weight @ state + bias
        odds: Floats = np.exp(scores - scores.max())
        odds /= odds.sum()
        return odds


def shares(ways: int) -> list[float]:
    """Of the ways to read one thing, of which the first is the usual one."""
    return [_USUAL_SHARE, *[(1 - _USUAL_SHARE) / (ways - 1)] * (ways - 1)] if ways > 1 else [1.0] * ways


def tree_of(meaning: Meaning) -> Tree:
    """Of a whole card."""
    return meaning.tree if meaning.kind in ("interval", "card") else number(meaning)


def parse(tokens: Sequence[Token], scorer: Scorer, phrases: KnownPhrases) -> list[Candidate]:
    """The card's readings, or the `InputError` that its likeliest one met."""
    return _Search(tokens, scorer, phrases).run()


class _Step(NamedTuple):
    """`weight` is the product of the scores on the way here. `action` is still to be taken, or None."""

    weight: float
    trust: float
    stack: Stack
    action: str | None


class _Search:
    def __init__(self, tokens: Sequence[Token], scorer: Scorer, phrases: KnownPhrases) -> None:
        self._tokens, self._scorer, self._phrases = tokens, scorer, phrases
        self._ahead = sights_ahead(tokens)
        self._steps: list[tuple[float, int, _Step]] = []
        self._order = count()
        self._found: list[Candidate] = []
        self._errors: list[InputError] = []
        # Of all that ends: readings, refusals, and trees with no value.
        self._total = self._best = 0.0

    def run(self) -> list[Candidate]:
        self._push(1, 1, Stack(), None)
        budget = _STEPS_A_TOKEN * len(self._tokens) + _SPARE_STEPS
        while self._steps and -self._steps[0][0] > _LEAST_SHARE * self._best:
            if budget <= 0:
                self._total += sum(step.weight for *_, step in self._steps)
                self._errors.append(
                    InputError("ambiguous_card", "its words can be grouped in too many ways; add brackets")
                )
                break
            *_, step = heapq.heappop(self._steps)
            try:
                if step.action is None:
                    budget -= 1
                    self._look(step)
                else:
                    self._act(step, step.action)
            except InputError as error:
                if isinstance(error, LimitError) and not self._found:
                    raise
                if error.code != "unreadable_card":
                    self._errors.append(error)
        # A clear reading owes nothing to the chance of no number.
        total = self._total + _NO_NUMBER * max(0, 1 - self._total)
        if not self._found or (self._errors and sum(one.probability for one in self._found) < total / 3):
            raise self._errors[0] if self._errors else unreadable()
        return [Candidate(one.tree, one.value, one.probability / total) for one in self._found]

    def _push(self, weight: float, trust: float, stack: Stack, action: str | None) -> None:
        heapq.heappush(self._steps, (-weight, -next(self._order), _Step(weight, trust, stack, action)))

    def _look(self, step: _Step) -> None:
        give_way()
        if meaning := step.stack.whole(len(self._tokens)):
            self._end(step.weight)
            self._found += _candidates(tree_of(meaning), step.weight * step.trust)
        elif step.stack.top is None:
            self._push(step.weight, step.trust, step.stack, SHIFT)
        else:
            odds = self._scorer(step.stack.sight(self._ahead))
            for index in np.flatnonzero(odds > _LEAST_LIKELY / step.weight):
                self._push(step.weight * float(odds[index]), step.trust, step.stack, ACTIONS[index])

    def _act(self, step: _Step, action: str) -> None:
        stack = step.stack
        if action == REFUSE:
            self._end(step.weight)
        elif action == SHIFT:
            if stack.at < len(self._tokens):
                self._push(step.weight, step.trust, stack.shifted(self._tokens[stack.at]), None)
        elif match := self._phrases.match(action, stack) or (
            not self._found and self._phrases.near_match(action, stack)
        ):
            meanings = operate(action, [span.meaning for span in match.spans])
            trust = step.trust if match.is_known else step.trust * _NEW_PHRASE_TRUST
            for meaning, share in zip(meanings, shares(len(meanings)), strict=True):
                self._push(
                    step.weight * share, trust, stack.joined(match.spans[0], match.lead, meaning), None
                )

    def _end(self, weight: float) -> None:
        self._total += weight
        self._best = max(self._best, weight)


def _candidates(tree: Tree, weight: float) -> Iterator[Candidate]:
    changed = as_percent_change(tree)
    trees = [tree] if changed is tree else [tree, changed]
    for one, share in zip(trees, shares(len(trees)), strict=True):
        yield Candidate(one, evaluate(one), weight * share)
