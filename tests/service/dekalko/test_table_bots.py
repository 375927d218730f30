from dataclasses import replace

from table_worlds import square_cards
from traced_things import ScriptedGuesser

from emptyseat.service.dekalko.photo_store import PhotoStore


def real_bots(world):
    guesser = ScriptedGuesser(lambda strokes: {})
    return world.real_bots(guesser), guesser


def test_a_built_in_deck_costs_only_the_cards_that_bots_hold(world):
    bots, guesser = real_bots(world)
    person = world.dekalko(deck="photos", start=True)
    world.play_until(lambda table: table["view"]["phase"] == "tracing", person)
    table = world.glance(person)
    for _ in range(2):
        assert [bots.think(table, seat).move["type"] for seat in (1, 2)] == ["take_cover"] * 2
    assert guesser.drawings_seen == 2 * 4
    assert bots.pool(table).name == "tracing"
    world.play_until(lambda table: table["view"]["phase"] == "guessing", person)
    assert bots.pool(world.glance(person)).name == "guessing"


def test_bots_remember_only_the_cards_that_no_stranger_could_name(world):
    names = [("Mémé", "Mémé"), ("dog", "chien"), ("Rex", "Rex"), ("Two-wheeler", "vélo")]
    cards = [
        replace(card, labels={"en": en, "fr": fr})
        for card, (en, fr) in zip(square_cards(4), names, strict=True)
    ]
    deck = PhotoStore(world.database, world.settings).create_with("client", "Family", cards)
    table = world.glance(world.dekalko(deck=deck.id, deck_token=deck.token, locale="en", start=True))
    bots, _ = real_bots(world)
    assert bots.make(table, 1).memory.labels == ("Mémé", "Rex")
