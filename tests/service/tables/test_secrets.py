import json

from sqlalchemy import select
from table_clients import SQUARE, answer_of, refusal_of
from table_worlds import SHORT_DIEGO, in_phase, square_cards

from emptyseat.service.storage.schema import metadata

SEED = 987_654_321_012


def test_no_byte_names_another_seats_photo_before_its_reveal(world):
    host = world.dekalko(seed=SEED, level="medium")
    friend = host.invites()
    host.post("/start")
    looks = 0

    def heard(person, table):
        nonlocal looks
        looks += 1
        state, sent = world.state(person), json.dumps(table)
        revealed = {drawing.card.id for drawing in state.drawings}
        hidden = [card for card in state.setup.cards if card.id not in revealed]
        assert str(SEED) not in sent and host.token not in sent and friend.token not in sent
        assert not any(card.id in sent for card in hidden)
        assert not any(card.labels["fr"] in sent for card in hidden if card != state.card_of(person.seat))

    assert world.finish(host, friend, heard=heard)["view"]["winners"] and looks > 100
    assert str(SEED) not in host.send("GET", "/log").text


def test_no_byte_shows_diegos_draw_pile_or_a_verdict_before_the_end(world):
    person = world.diego(**SHORT_DIEGO, seed=SEED, start=True)
    piles = []

    def heard(person, table):
        sent = json.dumps(table, ensure_ascii=False)
        assert str(SEED) not in sent
        if table["status"] != "over":
            piles.append(world.state(person).draw_pile)
            assert not any(f'"{card}"' in sent for card in piles[-1])
            assert not any(word in sent for word in ('"family"', "same_family", "points", "scores"))

    world.finish(person, heard=heard)
    assert piles[0]
    refusal = world.diego(start=True, seed=SEED).tries({"type": "diego", "card": "x", "partner": "y"})
    assert refusal.status_code == 409 and str(SEED) not in refusal.text


def test_a_seat_gets_its_own_photo_and_others_only_once_revealed(world):
    person = world.dekalko(start=True)
    photos = {card.id: card.photo for card in square_cards(15)}
    state = world.state(person)
    own = person.send("GET", "/photos/1")
    assert own.content == photos[state.card_of(0).id]
    assert own.headers["Cache-Control"] == "no-store" and "zq" not in str(own.headers)
    for route in ("/photos/2", "/photos/0", "/photos/1?seat=1", "/photos/1?seat=-1", "/photos/1?seat=9"):
        assert refusal_of(person.send("GET", route)) == (404, "photo_hidden")
    world.play_until(lambda table: len(table["view"]["reveals"]) == 2, person)
    assert person.send("GET", "/photos/1?seat=1").content == photos[state.card_of(1).id]
    assert person.send("GET", "/photos/1?seat=2").status_code == 404


def test_a_hidden_move_leaves_no_trace_in_what_others_get(world):
    host = world.dekalko()
    people = [host, host.invites(), host.invites()]
    host.post("/start")
    world.play_until(in_phase("tracing"), *people)
    before = host.look()
    people[1].plays("draw", strokes=SQUARE)
    assert host.look() == before

    drawer = world.play_until(in_phase("guessing"), *people)["view"]["showing"]["drawer"]
    quick, slow = (person for person in people if person.seat != drawer)
    quick.plays("typing")
    world.wait(1, *people)
    before = slow.look()
    quick.plays("guess", text=world.state(host).card_of(drawer).labels["en"])
    assert slow.look() == before


def test_word_completion_is_for_the_easy_level_and_hides_the_deck_among_other_words(world):
    words = answer_of(world.dekalko(level="easy").send("GET", "/labels?locale=en"))["labels"]
    assert {card.labels["en"] for card in square_cards(15)} < set(words) and len(words) > 300
    assert refusal_of(world.dekalko(level="hard").send("GET", "/labels")) == (404, "no_completion")
    assert refusal_of(world.diego(level="easy").send("GET", "/labels")) == (404, "no_completion")


def test_the_database_holds_no_token(either_world):
    host = either_world.dekalko()
    friend = host.invites()
    with either_world.database.reading() as connection:
        stored = str(
            [tuple(row) for table in metadata.sorted_tables for row in connection.execute(select(table))]
        )
    assert host.id in stored
    assert not any(token in stored for token in (host.token, friend.token, either_world.deck.token))
