import pytest
from table_clients import Person, answer_of, bearer, refusal_of
from table_worlds import SHORT_DIEGO


def kinds(table):
    return [seat["kind"] for seat in table["seats"]]


def test_friends_take_seats_and_named_bots_fill_the_rest(either_world):
    host = either_world.diego(seats=4, name="Léa")
    invitation = answer_of(host.send("GET", "/invitation", bearer(host.first["invite"])))
    assert invitation["open"] and kinds(invitation) == ["person", "empty", "empty", "empty"]
    friend = host.invites()
    assert refusal_of(friend.send("POST", "/start")) == (403, "not_the_host")
    table = host.post("/start")
    assert (table["status"], table["invite"], friend.seat) == ("playing", host.first["invite"], 1)
    assert kinds(table) == ["person", "person", "bot", "bot"]
    names = [seat["name"] for seat in table["seats"]]
    assert names[:2] == ["Léa", "Joueur 2"] and all(names) and len(set(names)) == 4
    assert host.post("/start")["version"] == table["version"]


def test_a_friend_starts_when_the_host_has_gone(world):
    host = world.diego()
    friend = host.invites()
    host.leaves()
    assert friend.post("/start")["status"] == "playing"


def test_a_bot_never_shares_a_name_with_a_person(world):
    name = world.diego(start=True).first["seats"][1]["name"]
    seats = world.diego(start=True, name=name).first["seats"]
    assert seats[0]["name"] != seats[1]["name"]


def test_a_seat_needs_the_invite_a_place_and_an_unstarted_game(world):
    host = world.diego(seats=2)
    invite = bearer(host.first["invite"])
    assert refusal_of(host.send("POST", "/seats")) == (403, "wrong_invite")
    assert refusal_of(host.send("GET", "/invitation")) == (403, "wrong_invite")
    assert refusal_of(host.send("GET", "", invite)) == (403, "wrong_token")
    host.invites()
    assert refusal_of(host.send("POST", "/seats", invite)) == (409, "no_seat_left")
    host.post("/start")
    assert refusal_of(host.send("POST", "/seats", invite)) == (409, "already_started")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  Le\u0301a\u00a0 B\n", "Léa B"),
        ("\u202eZoé\x00\x1b", "Zoé"),
        ("<img src=x onerror=alert(1)>", "<img src=x onerror=alert(1)>"),
        (" ", "Player 1"),
    ],
)
def test_names_are_tidied_and_stay_text(world, typed, shown):
    assert world.diego(name=typed, locale="en").first["seats"][0]["name"] == shown


def test_bad_choices_are_refused_by_name(either_world):
    cases = [
        ({"game": "chess"}, 422, "game"),
        ({"game": "diego", "seats": 5}, 422, "seats"),
        ({"game": "dekalko", "seats": 2}, 422, "seats"),
        ({"game": "diego", "levle": "hard"}, 422, "levle"),
        ({"game": "diego", "options": {"turn_seconds": 0}}, 422, "turn_seconds"),
        ({"game": "diego", "kinds": ["poetry"]}, 422, "poetry"),
        ({"game": "diego", "families": 3, "seats": 4}, 422, "30 cards"),
        ({"game": "diego", "name": "x" * 41}, 422, "name"),
        ({"game": "diego", "deck": "photos"}, 404, "generated"),
        ({"game": "dekalko", "deck": "a\x00"}, 422, "deck"),
    ]
    for body, status, word in cases:
        response = either_world.http.post("/v1/tables", json=body)
        assert (response.status_code, word in response.json()["detail"]) == (status, True), body


@pytest.mark.parametrize(
    "field", ['"name": "a\\ud800"', '"seen": ["\\ud800"]', '"speed": NaN', '"seed": 1e400']
)
def test_json_that_cannot_be_stored_is_refused(world, field):
    body, json = f'{{"game": "dekalko", {field}}}', {"Content-Type": "application/json"}
    assert world.http.post("/v1/tables", content=body, headers=json).status_code in (400, 422)


def test_diego_deals_the_chosen_kinds_in_the_chosen_language(world):
    person = world.diego(deck="generated", kinds=["fraction", "decimal"], locale="en", start=True)
    cards = world.state(person).setup.cards
    assert {card.kind for card in cards} == {"fraction", "decimal"}
    assert any("." in card.text for card in cards) and not any("," in card.text for card in cards)


def test_a_regional_locale_is_its_language(world):
    assert world.diego(locale="fr-BE").first["choices"]["locale"] == "fr"


def test_a_seed_repeats_the_deal_and_is_owned_up_to(world):
    first, again, unseeded = (world.diego(start=True, seed=seed).first for seed in (7, 7, None))
    assert first["view"]["hands"] == again["view"]["hands"] != unseeded["view"]["hands"]
    assert (first["seeded"], unseeded["seeded"]) == (True, False)


def test_a_solo_rematch_starts_at_once_with_more_of_the_weak_kinds(world):
    person = world.diego(**SHORT_DIEGO, start=True)
    assert refusal_of(person.send("POST", "/rematch")) == (409, "not_over")
    world.finish(person)
    again = Person(world.http, person.post("/rematch", {"focus": ["sum"]}))
    assert again.id != person.id
    assert (again.look()["status"], again.first["choices"]["focus"]) == ("playing", ["sum"])
    assert person.post("/rematch")["table"]["id"] == again.id


def test_friends_follow_a_rematch_to_their_own_seats(either_world):
    host = either_world.diego(**SHORT_DIEGO)
    friend = host.invites(name="Sam")
    host.post("/start")
    either_world.finish(host, friend)
    first = friend.post("/rematch")["table"]
    assert (first["status"], first["host"], first["seat"]) == ("waiting", 1, 1)
    assert [seat["away"] for seat in first["seats"]] == [True, False]
    assert host.look()["rematch"]
    second = host.post("/rematch")["table"]
    assert (second["id"], second["status"], second["seat"]) == (first["id"], "playing", 0)


def test_tables_are_limited_by_client_and_in_all(either_world):
    world = either_world

    def one_more():
        return world.http.post("/v1/tables", json={"game": "diego"})

    world.restart(max_tables_per_client=2)
    first, _ = world.diego(), world.diego()
    assert refusal_of(one_more()) == (429, "too_many_tables")
    world.restart(max_tables=2)
    assert refusal_of(one_more()) == (503, "server_full") and one_more().headers["Retry-After"]
    first.leaves()
    assert one_more().status_code == 201
