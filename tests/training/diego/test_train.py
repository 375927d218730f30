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
from emptyseat.training.diego import train as training
from emptyseat.training.diego.alignment import align
from emptyseat.training.diego.generator.cards import training_cards
from emptyseat.training.diego.network import Network, batch_of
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


def test_numpy_reads_as_the_training_network_does():
    network = Network()
    network.load_state_dict(
        {name: torch.tensor(each) for name, each in read_checker(BUILT_IN).weights.items()}
    )
    cards = list(islice(training_cards(Random(0)), 50))
    served = np.concatenate([load_checker().reader.probabilities(card.pieces, card.locale) for card in cards])
    np.testing.assert_allclose(served, network(batch_of(cards)).softmax(dim=1).detach().numpy(), atol=1e-3)


def test_a_killed_run_resumes_to_the_same_weights(killed, tmp_path):
    assert train(killed).resumed_at == 2
    assert train(Run(tmp_path / "straight", steps=5)).resumed_at == 0
    resumed, straight = read_checker(killed.out).weights, read_checker(tmp_path / "straight").weights
    for name, tensor in straight.items():
        np.testing.assert_allclose(resumed[name], tensor, atol=1e-3)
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


def test_a_new_word_gets_the_role_that_makes_its_pairs_true():
    _, taught = align(GERMAN, load_checker())
    roles = {piece.text: tag for card in taught for piece, tag in zip(card.pieces, card.tags, strict=True)}
    assert roles["zwolf"] == "n12"
    assert roles["viertel"] in ("d4", "quarter")


def test_a_wrong_row_teaches_nothing():
    assert align([Pair("2/5", "2,5", True, "fr", "", 1)], load_checker())[1] == []


def test_fine_tuning_learns_new_words_and_keeps_the_old(tmp_path):
    train(Run(tmp_path, steps=40, start=read_checker(BUILT_IN), pairs=GERMAN))
    checker = load_checker(tmp_path)
    assert read_checker(tmp_path).own_words["zwolf"] == ["n12"]
    assert checker.read("zwölf")[0].value == 12
    assert checker.read("5 viertel")[0].value == Fraction(5, 4)
    assert checker.check("sept quarts", "1,75").same_family
