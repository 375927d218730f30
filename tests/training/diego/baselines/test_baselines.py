import importlib.util

import pytest

from emptyseat.data.diego.pair_files import Pair
from emptyseat.engine.errors import InputError
from emptyseat.models.diego.checker import load_checker
from emptyseat.training.diego import scores
from emptyseat.training.diego.baselines import BASELINES
from emptyseat.training.diego.baselines.direct import fit_direct
from emptyseat.training.diego.baselines.lookup import lookup_checker
from emptyseat.training.diego.generator.cards import generated_pairs

PEERS = ["math-verify", "sympy"]


@pytest.mark.parametrize("name", PEERS)
def test_a_peer_gets_cards_that_it_can_read(name):
    pytest.importorskip("math_verify")
    pytest.importorskip("text_to_num")
    judge = BASELINES[name]()
    for a, b in [
        ("sept quarts", "1,75"),
        ("1¾", "175 %"),
        ("2³ × 4", "32"),
        ("1</<2", "3/2"),
        ("1,1 × 3", "3,3"),
    ]:
        assert judge(a, b, "fr") == 1
    assert judge("1/3", "0,333333", "fr") == 0
    for huge in ("9^9^9", "9^(9^9)", "9^(99*99*99*99)", "((9^99+1)^99+1)^99"):
        assert judge(huge, "1", "fr") is None


def test_sympy_is_never_handed_code():
    pytest.importorskip("text_to_num")
    assert BASELINES["sympy"]()("len('a')", "1", "en") is None


@pytest.mark.parametrize("name", PEERS)
def test_a_missing_peer_names_the_extra(name, monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"emptyseat\[peers\]"):
        BASELINES[name]()


def test_the_direct_classifier_learns_its_own_pairs():
    assert scores.score(fit_direct(300), generated_pairs(0, 100, "train")).accuracy > 0.7


def test_the_lookup_reads_plain_cards_and_fewer_than_the_networks():
    lookup, pairs = scores.judge_of(lookup_checker(2000)), generated_pairs(0, 100)
    assert lookup("sept quarts", "1,75", "fr") > 0.5
    assert scores.score(lookup, pairs).accuracy < scores.score(scores.checker_judge(), pairs).accuracy


def test_readings_tell_doubted_from_sure():
    cards = [
        ("12 divisé par 4", "fr", 3),
        ("le triple à 1", "fr", 3),
        ("le triple à 1", "fr", 4),
        ("1", "fr", 2),
        ("chat", "fr", 1),
    ]
    assert scores.readings(load_checker(), cards) == scores.Readings(1, 1, 1, 1, 1)


def test_scores_tell_wrong_answers_from_refusals():
    answers = {"right": 1.0, "sure": 0.001, "unsure": 0.4, "refused": None}
    pairs = [Pair(card, "1", True, "fr", "", 1) for card in answers]

    def judge(a, b, locale):
        return answers[a]

    found = scores.score(judge, pairs)
    assert (found.accuracy, found.wrong, found.confidently_wrong, found.refused) == (0.25, 2, 1, 1)
    assert found.ece == pytest.approx((0.999 + 0.6) / 3)
    assert scores.share_refused(judge, [(card, "fr") for card in answers]) == 0.25
