"""The search, with scores that the test chooses."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from emptyseat.engine.errors import InputError
from emptyseat.models.diego.checker import load_checker
from emptyseat.models.diego.reader.operations import ACTIONS, OPERANDS, operate
from emptyseat.models.diego.reader.phrases import KnownPhrases
from emptyseat.models.diego.reader.pieces import pieces_of
from emptyseat.models.diego.reader.tags import NUMBER_TAGS
from emptyseat.models.diego.reader.tokens import Sense, tokens_of


def scoring(**odds):
    return lambda sight: np.array([odds.get(action, 0) for action in ACTIONS], np.float32)


def read(card, **changes):
    return replace(load_checker().reader, **changes).read(card, "fr")


def test_the_network_decides_which_spans_join_first():
    assert read("2 + 3 × 4")[0].value == 14
    plus_first = read("2 + 3 × 4", scorer=lambda sight: scoring(shift=0.3, plus=0.9, times=0.9)(sight))
    assert plus_first[0].value == 20


def test_a_phrase_means_what_training_showed():
    phrases = KnownPhrases({"minus": ["_ plus _"]})
    assert read("5 plus 3", scorer=scoring(shift=0.9, plus=0.9, minus=0.9), phrases=phrases)[0].value == 2


def test_a_phrase_near_a_known_one_is_read_and_doubted():
    (reading, *_) = read("le triple à 1")
    assert reading.value == 3
    assert 0.4 < reading.probability < 0.9


def test_scores_that_settle_nothing_still_cost_steps_in_proportion():
    def steps(terms):
        sights = []
        with pytest.raises(InputError, match="too many ways"):
            read(
                "1-" * terms + "1",
                scorer=lambda sight: sights.append(sight) or scoring(shift=1, minus=1, negative=1)(sight),
            )
        return len(sights)

    assert steps(120) < 4 * steps(30)


def test_any_operation_on_any_spans_gives_meanings_or_refuses():
    """A retrained network may ask for anything."""
    rng = Random(0)
    words = [("x" + "s" * plural, tag) for tag in NUMBER_TAGS for plural in (0, 1)]
    words += [(text, "digits") for text in ("0", "1", "7", "05", "100", "²", "⁰", "¾")] * 10
    spans = [tokens_of(pieces_of(text), [Sense(tag)])[0].meaning for text, tag in words]
    leaves, made = len(spans), set()
    for _ in range(40_000):
        name = rng.choice(list(OPERANDS))
        pool = spans[:leaves] if rng.random() < 0.5 else spans[: leaves + 1500]
        with suppress(InputError):
            spans += operate(name, rng.choices(pool, k=rng.choice(OPERANDS[name])))
            made.add(name)
    assert len(made) > 0.9 * len(OPERANDS)
