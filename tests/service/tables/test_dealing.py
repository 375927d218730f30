from dataclasses import replace
from types import SimpleNamespace

import pytest
from table_clients import Person, answer_of, refusal_of
from table_worlds import square_cards

from emptyseat.engine.diego.generator import sheet_deck
from emptyseat.service.storage.card_sets import freeze
from emptyseat.service.storage.decks import DeckStore
from emptyseat.service.tables import dealing, kits
from emptyseat.service.tables.bots import Bots


def dealt(world, person):
    return {card.id for card in world.state(person).setup.cards}


def test_photos_that_anyone_has_seen_are_dealt_last(world):
    ids = [card.id for card in square_cards(21)]
    host = world.dekalko(photos=21, seen=ids[:3])
    host.invites(seen=ids[3:6])
    host.post("/start")
    assert dealt(world, host) == set(ids[6:])


def test_a_rematch_deals_the_photos_that_the_last_game_left(world):
    person = world.dekalko(deck="photos", start=True)
    world.finish(person)
    again = Person(world.http, person.post("/rematch"))
    assert dealt(world, again).isdisjoint(dealt(world, person))


def test_a_small_deck_is_dealt_whole_and_topped_up(world):
    person = world.dekalko(photos=4, start=True)
    assert len(dealt(world, person)) == 15 and dealt(world, person) > {card.id for card in square_cards(4)}
    assert person.send("GET", "/photos/1").status_code == 200


def test_an_uploaded_deck_needs_its_token_and_its_game(world):
    world.dekalko()
    deck = world.deck

    def refusal(**body):
        return refusal_of(world.http.post("/v1/tables", json={"game": "dekalko", "deck": deck.id, **body}))

    assert refusal() == refusal(deck_token="another") == (403, "wrong_deck_token")
    assert refusal(game="diego", deck_token=deck.token) == (404, "unknown_deck")


def test_an_uploaded_diego_deck_is_dealt(world):
    families = [[card.text for card in family.cards] for family in sheet_deck("fr").families[:3]]
    deck = answer_of(
        world.http.post("/v1/decks", json={"game": "diego", "locale": "fr", "families": families})
    )
    person = world.diego(deck=deck["id"], deck_token=deck["token"], start=True)
    assert {card.text for card in world.state(person).setup.cards} == {
        text for row in families for text in row
    }


def test_a_game_outlives_its_decks_deletion(world):
    person = world.dekalko()
    DeckStore(world.database, world.settings).delete(world.deck)
    world.restart()
    person.post("/start")
    assert person.send("GET", "/photos/1").content in {card.photo for card in square_cards(15)}
    world.finish(person)
    assert refusal_of(person.send("POST", "/rematch")) == (404, "unknown_deck")


@pytest.fixture
def ship(monkeypatch):
    return lambda cards: monkeypatch.setattr(dealing, "_built_in_set", lambda name: freeze(cards))


def test_a_game_outlives_a_change_to_a_built_in_deck(world, ship):
    ship(square_cards(15))
    person = world.dekalko(deck="photos", start=True)
    photo = person.send("GET", "/photos/1").content
    ship([replace(card, photo=b"another", labels={"en": "x", "fr": "x"}) for card in square_cards(15)])
    world.restart()
    assert world.dekalko(deck="photos", start=True).send("GET", "/photos/1").content == b"another"
    assert person.send("GET", "/photos/1").content == photo
    assert person.look()["view"]["labels"] == person.first["view"]["labels"]


def test_bots_know_the_whole_deck_and_remember_it_only_if_asked(world, monkeypatch):
    monkeypatch.setattr(kits, "DeckMemory", lambda guesser, cards: [label for label, _ in cards])
    bots = Bots(SimpleNamespace(guesser=None), world.tables.kits)
    labels = [card.labels["fr"] for card in square_cards(20)]
    table = world.glance(world.dekalko(photos=20, start=True))
    assert bots.lane(table) == "new-deck"
    bot = bots.make(table, 1)
    assert list(bot.labels) == bot.memory == labels and bots.lane(table) == "dekalko"
    assert bots.make(world.glance(world.dekalko(deck_memory=False, start=True)), 1).memory is None
