from fractions import Fraction
from itertools import islice
from random import Random

import numpy as np
import pytest
import torch

from emptyseat.data.diego.checker_folder import BUILT_IN, read_checker
from emptyseat.data.diego.pair_files import Pair
from emptyseat.engine.errors import InputError
from emptyseat.models.diego.checker import load_checker
from emptyseat.training.diego import scores
from emptyseat.training.diego import train as training
from emptyseat.training.diego.examples import for_tagger, training_examples
from emptyseat.training.diego.generator.german import german_pairs
from emptyseat.training.diego.networks import ParserNetwork, TaggerNetwork, batch_of
from emptyseat.training.diego.teaching import lesson_of
from emptyseat.training.diego.train import CHECKPOINT, Run, train

GERMAN = [
    Pair(a, b, True, "fr", "", row)
    for row, (a, b) in enumerate(
        [("zwölf", "12"), ("zwölf tiers", "4"), ("zwölf plus 1", "13"), ("3 viertel", "0,75"), ("1/2", "0,5")]
    )
]


class KilledError(Exception):
    pass


def kill_at_step_3(stage, done, total):
    if done == 3:
        raise KilledError


@pytest.fixture
def killed(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "_CHECKPOINT_EVERY", 2)
    run = Run(tmp_path / "killed", steps=5)
    with pytest.raises(KilledError):
        train(run, kill_at_step_3)
    return run


def test_numpy_scores_as_the_training_networks_do():
    stored, reader, tagger, parser = (
        read_checker(BUILT_IN),
        load_checker().reader,
        TaggerNetwork(),
        ParserNetwork(),
    )
    for network, weights in ((tagger, stored.tagger), (parser, stored.parser)):
        network.load_state_dict({name: torch.tensor(each) for name, each in weights.items()})
    examples = list(islice(training_examples(Random(0)), 50))
    cards = for_tagger([(marks, pen) for _, marks, pen in examples])
    served = np.concatenate([reader.tagger(card.pieces, card.locale) for card in cards])
    np.testing.assert_allclose(served, tagger(batch_of(cards)).softmax(dim=1).detach().numpy(), atol=1e-3)
    sights = [sight for card, _, _ in examples for sight, _ in card.steps]
    np.testing.assert_allclose(
        list(map(reader.scorer, sights)), parser(sights).softmax(dim=1).detach().numpy(), atol=1e-3
    )


def test_a_killed_run_resumes_to_the_same_weights(killed, tmp_path):
    assert train(killed).resumed_at == 2
    assert train(Run(tmp_path / "straight", steps=5)).resumed_at == 0
    resumed, straight = read_checker(killed.out), read_checker(tmp_path / "straight")
    for name, tensor in (straight.tagger | straight.parser).items():
        np.testing.assert_allclose((resumed.tagger | resumed.parser)[name], tensor, atol=1e-3)
    assert resumed.phrases == straight.phrases
    assert not (killed.out / CHECKPOINT).exists()


def test_a_checkpoint_serves_only_its_own_run_and_is_kept(killed):
    with pytest.raises(InputError, match="other data or options"):
        train(Run(killed.out, steps=6))
    checkpoint = killed.out / CHECKPOINT
    checkpoint.write_bytes(checkpoint.read_bytes()[:1000])
    with pytest.raises(InputError, match="damaged"):
        train(killed)


def test_a_folder_that_cannot_be_written_stops_the_run_before_its_first_step(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="Cannot write"):
        train(Run(tmp_path / "file/checker", steps=10), kill_at_step_3)


def test_a_new_word_gets_the_tag_that_makes_its_pairs_true():
    assert lesson_of(GERMAN, read_checker(BUILT_IN)).words == {"zwolf": "n12", "viertel": "d4"}


def test_a_wrong_row_teaches_nothing():
    rows = [
        Pair(a, b, True, "fr", "", 1)
        for a, b in [("2/5", "2,5"), ("deux cinquièmes", "2,5"), ("3 plus 4", "12")]
    ]
    assert lesson_of(rows, read_checker(BUILT_IN)).taught == []


def test_pairs_teach_new_words_and_a_new_order_and_the_old_are_kept(tmp_path):
    pairs = german_pairs(1, 260)
    train(Run(tmp_path, steps=80, start=read_checker(BUILT_IN), pairs=pairs[:200]))
    checker = load_checker(tmp_path)
    assert "_ und _" in read_checker(tmp_path).phrases["units_first"]
    assert checker.read("vierhunderteinundzwanzig")[0].value == 421
    assert checker.read("fünf Viertel")[0].value == Fraction(5, 4)
    assert scores.score(scores.judge_of(checker), pairs[200:]).accuracy > 0.75
    assert checker.check("sept quarts", "1,75").same_family
