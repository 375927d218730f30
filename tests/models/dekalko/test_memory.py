import numpy as np
import pytest
from doodles import DOODLES

from emptyseat.data.dekalko.deck import BUILT_IN_DECKS, built_in_deck
from emptyseat.models.dekalko.bot.deck_memory import DeckMemory, needs_memory
from emptyseat.models.dekalko.guesser.guesser import load_guesser
from emptyseat.models.dekalko.tracer.contours import Contours
from emptyseat.training.dekalko.simulation.careless_hand import careless_hand

PETS = {"Bubulle": DOODLES["fish"], "chez Mamie": DOODLES["house"], "Pen Duick": DOODLES["sailboat"]}
CARDS = [(name, Contours((300, 300), strokes[:1], strokes[1:])) for name, strokes in PETS.items()]


@pytest.fixture(scope="module")
def guesser():
    return load_guesser()


def test_a_card_is_known_by_a_name_that_means_nothing(guesser):
    tracings = [careless_hand(strokes, np.random.default_rng(0)) for strokes in PETS.values()]
    assert DeckMemory(guesser, CARDS).probabilities(tracings, list(PETS)).argmax(axis=1).tolist() == [0, 1, 2]


def test_with_no_weight_memory_is_off(guesser):
    drawings = list(PETS.values())
    without = DeckMemory(guesser, CARDS).probabilities(drawings, list(PETS), weight=0)
    assert without == pytest.approx(guesser.trusted(guesser.embed(drawings), list(PETS)))


def test_a_blank_card_is_not_remembered(guesser):
    memory = DeckMemory(guesser, [("nothing", Contours((9, 9), [], []))])
    assert memory.probabilities([DOODLES["fish"]], ["nothing", "fish"]).argmax() == 1


def test_memory_is_no_help_with_a_card_that_it_does_not_hold(guesser):
    labels, drawings = ["fish", "house", "sailboat", "Bubulle"], [PETS["chez Mamie"], PETS["Pen Duick"]]
    with_memory = DeckMemory(guesser, CARDS[:1]).probabilities(drawings, labels)
    assert with_memory == pytest.approx(guesser.trusted(guesser.embed(drawings), labels), abs=0.01)


@pytest.mark.parametrize("name", ["Mémé", "Rex", "Oncle Pierre", "chez Mamie", "Papa", "Léa", "🙂"])
def test_a_name_that_no_stranger_could_know_needs_memory(name):
    assert needs_memory([name])
    assert not needs_memory([name, "dog"])


@pytest.mark.parametrize("name", ["dog", "Dogs", "un chien", "CHEVAUX", "l’elephant", "kitten", "Teddy Bear"])
def test_an_everyday_word_needs_none_however_it_is_written(name):
    assert not needs_memory([name])


@pytest.mark.parametrize("deck", BUILT_IN_DECKS)
def test_no_built_in_card_needs_memory(deck):
    assert not [card.id for card in built_in_deck(deck).cards if needs_memory(card.labels.values())]
