from dataclasses import replace

import pytest
from sqlalchemy import func, select
from table_clients import Person, answer_of, refusal_of
from table_worlds import square_cards

from emptyseat.data.diego.deck_file import deck_to_json
from emptyseat.engine.diego.generator import generate_deck, sheet_deck
from emptyseat.service.dekalko import deck_cache
from emptyseat.service.dekalko import table as dekalko_table
from emptyseat.service.dekalko.card_sets import freeze
from emptyseat.service.dekalko.photo_store import PhotoStore
from emptyseat.service.errors import ServiceError
from emptyseat.service.storage import schema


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
    PhotoStore(world.database, world.settings).delete(world.deck)
    world.restart()
    person.post("/start")
    assert person.send("GET", "/photos/1").content in {card.photo for card in square_cards(15)}
    world.finish(person)
    assert refusal_of(person.send("POST", "/rematch")) == (404, "unknown_deck")


def test_only_the_decks_key_brings_new_photos_and_names_to_a_rematch(either_world):
    world, (deleted, renamed, *_, added) = either_world, square_cards(5)
    guest = world.dekalko(photos=4, start=True)
    store, key = PhotoStore(world.database, world.settings), world.deck
    store.add_card(key, added)
    store.rename_card(key, renamed.id, {"en": "secret", "fr": "secret"}, ())
    store.delete_card(key, deleted.id)

    def rematch(person, **body):
        again = Person(world.http, person.post("/rematch", body))
        words = set(answer_of(again.send("GET", "/labels"))["labels"])
        return again, {card.id for card in square_cards(5)} & dealt(world, again), words

    world.finish(guest)
    assert refusal_of(guest.send("POST", "/rematch", json={"deck_token": "x"})) == (403, "wrong_deck_token")
    guest, cards, words = rematch(guest)
    assert cards == {card.id for card in square_cards(4)[1:]}
    assert words.isdisjoint({"secret", added.labels["fr"], deleted.labels["fr"]})
    world.finish(guest)
    _, cards, words = rematch(guest, deck_token=key.token)
    assert cards == {card.id for card in square_cards(5)[1:]} and "secret" in words


def test_only_the_decks_key_brings_changed_families_to_a_rematch(world):
    first, changed = (generate_deck(seed, families=3, level=1, locale="fr") for seed in (1, 2))
    store = PhotoStore(world.database, world.settings)
    key = store.create("client", "diego", "Numbers", deck_to_json(first))
    person = world.diego(deck=key.id, deck_token=key.token, start=True)
    store.change(key, None, deck_to_json(changed))
    for body, deck in (({}, first), ({"deck_token": key.token}, changed)):
        world.finish(person)
        person = Person(world.http, person.post("/rematch", body))
        texts = {card.text for card in world.state(person).setup.cards}
        assert texts == {card.text for family in deck.families for card in family.cards}


def test_tables_copy_no_photo_and_those_that_they_keep_stay_in_the_quota(either_world):
    world = either_world
    world.restart(max_photos_per_client=15)
    world.dekalko()
    store, key, card = PhotoStore(world.database, world.settings), world.deck, square_cards(15)[0]
    for label in ("one", "two"):
        store.rename_card(key, card.id, {"en": label, "fr": label}, ())
        world.dekalko(deck=key.id, deck_token=key.token)
    with world.database.reading() as connection:
        assert connection.scalar(select(func.count()).select_from(schema.photos)) == 15
    store.delete_card(key, card.id)
    with pytest.raises(ServiceError, match="until it expires"):
        store.add_card(key, card)


@pytest.fixture
def ship(monkeypatch):
    return lambda cards: monkeypatch.setattr(dekalko_table, "_built_in_set", lambda name: freeze(cards))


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
    monkeypatch.setattr(deck_cache, "DeckMemory", lambda guesser, cards: [label for label, _ in cards])
    bots = world.real_bots(None)
    labels = [card.labels["fr"] for card in square_cards(20)]
    table = world.glance(world.dekalko(photos=20, start=True))
    assert bots.pool(table).name == "new-deck"
    bot = bots.make(table, 1)
    assert list(bot.labels) == bot.memory == labels and bots.pool(table).name == "guessing"
    assert bots.make(world.glance(world.dekalko(deck_memory=False, start=True)), 1).memory is None
