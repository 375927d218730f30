import pytest
from table_clients import refusal_of

from emptyseat.engine.diego.generator import generate_deck
from emptyseat.engine.errors import IllegalMoveError
from emptyseat.service.diego.typed_cards import card_typed_as

CARDS = [
    "1 + 7",
    "3 × 0,5",
    "2 − 1/4",
    "1 3/4",
    "2²",
    "75 %",
    "1 000",
    "6 ÷ 4",
    "1 < … < 2",
    "vingt-cinq centièmes",
]


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        *zip(["1+7", "3x0.5", "2-1/4", "1¾", "2^2", "75%", "1000", "6:4", "1<x<2"], CARDS, strict=False),
        (" 1 +\u00a07 ", "1 + 7"),
        ("3 * 0,5", "3 × 0,5"),
        ("Vingt cinq centiemes", "vingt-cinq centièmes"),
    ],
)
def test_a_card_is_found_however_it_is_spelt(typed, card):
    assert card_typed_as(typed, CARDS) == card


@pytest.mark.parametrize("typed", ["8", "7 + 1", "13/4", "22", "4", "0,75", "", "1" * 5000])
def test_another_text_of_the_same_value_is_not_the_card(typed):
    assert card_typed_as(typed, CARDS) == typed


def test_two_cards_spelt_alike_are_not_chosen_between():
    cards = ["1,000 + 1", "1.000 + 1"]
    assert card_typed_as("1.000+1", cards) == "1.000 + 1"
    with pytest.raises(IllegalMoveError, match="could be"):
        card_typed_as("１.000+1", cards)


@pytest.mark.parametrize("level", [1, 2, 3])
def test_every_generated_card_can_be_typed_on_a_plain_keyboard(level):
    cards = [card.text for family in generate_deck(level, level=level).families for card in family.cards]
    for card in cards:
        typed = card.replace(" × ", "*").replace(" + ", "+").replace(" %", "%").replace(",", ".")
        assert card_typed_as(typed, cards) == card


def test_a_table_takes_a_typed_card_and_says_who_may_counter(world):
    host = world.diego(deck="generated", school_level=3)
    friend = host.invites()
    view = host.post("/start")["view"]
    assert (view["may_play"], view["may_counter"]) == (True, False)
    assert refusal_of(host.tries({"type": "diego", "card": "?", "partner": "?"})) == (409, "not_in_hand")
    card, partner = view["hands"][0][0], view["targets"][0]
    view = host.plays("diego", card=f" {card.replace('/', ' / ')}", partner=f"{partner.upper()} ")["view"]
    assert (view["claim"]["card"], view["claim"]["partner"], view["may_counter"]) == (card, partner, False)
    assert friend.look()["view"]["may_counter"]
