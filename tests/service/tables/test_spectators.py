import json

from table_clients import SQUARE, Person, answer_of, bearer, refusal_of
from table_worlds import SHORT_DIEGO, in_phase

OWN_FIELDS = {"seat", "labels", "strokes", "added", "answered", "answer", "close_answer", "typing_until"}
OWN_FIELDS |= {"may_play", "may_counter"}


def check_sees_only_what_all_see(watcher, people):
    watched = watcher.look()
    assert (watched["seat"], watched["spectator"], watched["invite"]) == (-1, True, None)
    for person in people:
        view = person.look()["view"]
        assert {name for name in view if view[name] != watched["view"][name]} <= OWN_FIELDS
    assert not any(watched["view"].get(name) for name in OWN_FIELDS)
    return json.dumps(watched, ensure_ascii=False)


def test_no_byte_names_a_photo_before_its_reveal(world):
    host = world.dekalko(seed=987_654_321_012)
    friend, watcher = host.invites(), host.spectator()
    host.post("/start")
    phases = set()

    def heard(person, table):
        if person is host and table["view"]["round"] == 1:
            sent, state = check_sees_only_what_all_see(watcher, [host, friend]), world.state(host)
            phases.add(state.phase)
            revealed = {drawing.card.id for drawing in state.drawings}
            assert not any(secret in sent for secret in ("987654321012", host.token, host.first["invite"]))
            assert not any(c.id[5:] in sent for c in state.setup.cards if c.id not in revealed)
            for seat in range(3):
                photo = watcher.send("GET", f"/photos/1?seat={seat}")
                assert photo.is_success == (state.card_of(seat).id in revealed)
            assert refusal_of(watcher.send("GET", "/photos/1")) == (404, "photo_hidden")

    world.play_until(in_phase("scores"), host, friend, heard=heard)
    assert phases >= {"tracing", "guessing", "reveal", "scores"}


def test_no_byte_shows_the_draw_pile_and_the_end_opens_the_log_and_the_rematch(world):
    host = world.diego(**SHORT_DIEGO, start=True)
    watcher = host.spectator()
    for route in ("/log", "/replay"):
        assert refusal_of(watcher.send("GET", route)) == (409, "not_over")

    def heard(person, table):
        sent, state = check_sees_only_what_all_see(watcher, [host]), world.state(host)
        if table["status"] != "over":
            assert not any(f'"{card}"' in sent for card in state.draw_pile) and "same_family" not in sent

    world.finish(host, heard=heard)
    assert watcher.send("GET", "/log").text == host.send("GET", "/log").text
    assert refusal_of(watcher.send("POST", "/rematch")) == (403, "spectator")
    again = host.post("/rematch")["table"]
    follower = Person(world.http, watcher.post("/rematch"))
    assert (follower.id, follower.look()["spectator"]) == (again["id"], True)


def test_a_hidden_move_leaves_no_trace(world):
    host = world.dekalko()
    people, watcher = [host, host.invites(), host.invites()], host.spectator()
    host.post("/start")
    world.play_until(in_phase("tracing"), *people)
    before = watcher.look()
    host.plays("draw", strokes=SQUARE)
    assert watcher.look() == before
    drawer = world.play_until(in_phase("guessing"), *people)["view"]["showing"]["drawer"]
    people[drawer - 1].plays("typing")
    before = watcher.look()
    people[drawer - 1].plays("guess", text=world.state(host).card_of(drawer).labels["en"])
    assert watcher.look() == before


def test_a_spectator_needs_the_invite_and_changes_nothing(world):
    host = world.diego(start=True)
    watcher, version = host.spectator(), world.glance(host).version
    assert refusal_of(host.send("POST", "/spectators")) == (403, "wrong_invite")
    assert refusal_of(watcher.send("POST", "/seats")) == (403, "wrong_invite")
    assert refusal_of(world.diego().send("GET", "", bearer(watcher.token))) == (403, "wrong_token")
    assert refusal_of(watcher.tries({"type": "passe"})) == (403, "spectator")
    for request in ("POST /start", "POST /pause", "DELETE /seats/0", "DELETE /seats/-1", "DELETE "):
        assert refusal_of(watcher.send(*request.split(" "))) == (403, "spectator")
    assert world.glance(host).version == version
    for _ in range(3):
        watcher.post("/presence")
        world.wait(5)
    assert watcher.look()["status"] == "deserted"


def test_a_finished_game_is_stepped_through_as_it_was_watched(world):
    host = world.diego(**SHORT_DIEGO, start=True)
    watcher, watched = host.spectator(), []
    world.finish(host, heard=lambda *_: watched.append(watcher.look()["view"] | {"now": 0}))
    count = answer_of(host.send("GET", "/replay"))["steps"]
    views = [answer_of(watcher.send("GET", f"/replay?step={n}"))["view"] | {"now": 0} for n in range(count)]
    assert (views[0], views[-1]) == (watched[0], watched[-1]) and all(view in views for view in watched)
    assert refusal_of(host.send("GET", f"/replay?step={count}")) == (404, "no_such_step")
