import numpy as np
import pytest
from doodles import DOODLES
from safetensors.numpy import load_file

from emptyseat.data.dekalko.deck import BUILT_IN_DECKS
from emptyseat.models.dekalko.contours import Contours
from emptyseat.models.dekalko.guesser import load_guesser
from emptyseat.models.dekalko.memory import SHIPPED_MEMORY, DeckMemory, key_of, remembered
from emptyseat.training.dekalko.other_hand import other_hand
from emptyseat.training.dekalko.shipped_memory import traced_cards

PETS = {"Bubulle": DOODLES["fish"], "chez Mamie": DOODLES["house"], "Pen Duick": DOODLES["sailboat"]}
CARDS = [(name, Contours((300, 300), strokes[:1], strokes[1:])) for name, strokes in PETS.items()]


@pytest.fixture(scope="module")
def guesser():
    return load_guesser()


def test_a_card_is_known_by_a_name_that_means_nothing(guesser):
    tracings = [other_hand(strokes, np.random.default_rng(0)) for strokes in PETS.values()]
    assert DeckMemory(guesser, CARDS).probabilities(tracings, list(PETS)).argmax(axis=1).tolist() == [0, 1, 2]


def test_with_no_weight_memory_is_off(guesser):
    drawings = list(PETS.values())
    without = DeckMemory(guesser, CARDS).probabilities(drawings, list(PETS), weight=0)
    assert without == pytest.approx(guesser.trusted(drawings, list(PETS)))


def test_a_blank_card_is_not_remembered(guesser):
    memory = DeckMemory(guesser, [("nothing", Contours((9, 9), [], []))])
    assert memory.probabilities([DOODLES["fish"]], ["nothing", "fish"]).argmax() == 1


def test_a_damaged_cache_is_made_again(guesser, tmp_path, monkeypatch):
    monkeypatch.setenv("EMPTYSEAT_CACHE", str(tmp_path))
    first = remembered(guesser, CARDS[0][1])
    (file,) = (tmp_path / "memory").iterdir()
    file.write_text("cut short")
    assert (remembered(guesser, CARDS[0][1]) == first).all()


def test_the_shipped_memory_is_that_of_todays_weights_and_decks(guesser):
    """If this fails: python -m emptyseat.training.dekalko.shipped_memory"""
    keys = {key_of(guesser, contours) for deck in BUILT_IN_DECKS for _, contours in traced_cards(deck)}
    assert keys == set(load_file(SHIPPED_MEMORY))
