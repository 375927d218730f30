from concurrent.futures import ThreadPoolExecutor

import pytest
from table_clients import SQUARE, answer_of, bearer, refusal_of, simple_move
from table_worlds import BOT_SECONDS, SHORT_DIEGO, in_phase

from emptyseat.engine import log
from emptyseat.engine.dekalko.moves import MAX_POINTS
from emptyseat.engine.diego.moves import PasDiego
from emptyseat.models.bot import Decision
from emptyseat.service.dekalko import deck_cache
from emptyseat.service.tables import transaction
from emptyseat.service.tables.play import BOT_PATIENCE


def test_a_whole_game_replays_from_its_log(either_world):
    person = either_world.diego(**SHORT_DIEGO, start=True)
    assert refusal_of(person.send("GET", "/log")) == (409, "not_over")
    scores = either_world.finish(person)["view"]["control_sheet"]["scores"]
    played = log.loads(person.send("GET", "/log").content)
    assert list(played.game.scores(log.replay(played))) == scores
    assert refusal_of(person.tries({"type": "passe"})) == (409, "game_over")
    assert either_world.tables.store.soonest(1) == [] and not either_world.tables.presence.anybody()


def test_a_refused_move_names_its_cause_and_changes_nothing(either_world):
    host = either_world.diego()
    friend = host.invites()
    assert refusal_of(host.tries({"type": "passe"})) == (409, "not_started")
    before = host.post("/start")
    assert refusal_of(friend.tries({"type": "passe"})) == (409, "not_your_turn")
    assert refusal_of(host.tries({"type": "ready"})) == (409, "wrong_game")
    assert refusal_of(host.tries({"type": "passe", "step": 10**30})) == (409, "too_late")
    assert host.tries({"type": "diego", "card": "\x00", "partner": "1"}).status_code == 409
    for of_the_table in ({"type": "timeout"}, {"type": "judged_guess", "text": "x", "right": True}):
        assert refusal_of(host.tries(of_the_table)) == (422, "invalid_request")
    assert host.look() == before


def as_typed(person, text):
    """JSON that a client library would refuse to write."""
    return person.send("POST", "/moves", {"Content-Type": "application/json"}, content=text)


def test_a_broken_tracing_is_refused_and_the_saved_one_is_kept(world):
    person = world.dekalko(start=True)
    world.play_until(in_phase("tracing"), person)
    before = person.plays("draw", strokes=SQUARE)
    strokes = ["[[[NaN], [1]]]", "[[[1e999], [1]]]", "[[[1, 2], [1]]]", '[[["a"], [1]]]', "[[]]", "7"]
    strokes.append(str([[[1] * (MAX_POINTS + 1)] * 2]))
    moves = [f'{{"type": "{kind}", "strokes": {bad}}}' for kind in ("draw", "take_cover") for bad in strokes]
    moves += [f'{{"type": "draw", "strokes": [], "keep": {keep}}}' for keep in (-1, 2, 10**30)]
    for move in moves:
        assert as_typed(person, move).status_code in (400, 409, 422), move[:80]
    assert person.look() == before


def test_an_odd_guess_is_refused_or_stored_as_text(either_world):
    person = either_world.dekalko(start=True)
    either_world.play_until(lambda table: (simple_move(table) or {}).get("type") == "guess", person)
    for text in (r"a\ud800", " ", "x" * 81):
        assert as_typed(person, f'{{"type": "guess", "text": "{text}"}}').status_code in (400, 409, 422)
    before = person.plays("guess", text="<img src=x onerror=alert(1)>\x00")
    either_world.restart()
    assert person.look() == before and before["view"]["answer"].startswith("<img src=x onerror=alert(1)>")


def test_every_route_wants_a_token_of_that_very_table(either_world):
    person, stranger = either_world.diego(start=True), either_world.diego()
    routes = ["GET ", "GET /events", "GET /log", "GET /labels", "GET /photos/1", "DELETE /presence"]
    routes += [f"POST /{name}" for name in ("start", "moves", "pause", "resume", "presence", "rematch")]
    for method, route in (line.split(" ") for line in routes):
        body = {"type": "passe"} if route == "/moves" else None

        def ask(table_id, headers, method=method, route=route, body=body):
            url = f"/v1/tables/{table_id}{route}"
            return refusal_of(either_world.http.request(method, url, headers=headers, json=body))

        assert ask(person.id, {}) == (401, "token_required")
        assert ask(person.id, bearer(stranger.token)) == (403, "wrong_token")
        assert (
            ask("0123", bearer(person.token)) == ask("a%00", bearer(person.token)) == (404, "unknown_table")
        )


def test_a_move_sent_twice_counts_once_even_across_a_restart(either_world):
    host = either_world.diego()
    friend = host.invites()
    host.post("/start")
    with ThreadPoolExecutor(4) as senders:
        answers = list(senders.map(lambda _: answer_of(host.tries({"type": "passe"}, "k")), range(4)))
    assert all(answer == answers[0] for answer in answers)
    either_world.restart()
    assert answer_of(host.tries({"type": "passe"}, "k")) == answers[0]
    assert refusal_of(host.tries({"type": "let_go"}, "k")) == (422, "key_reused")
    assert answer_of(friend.tries({"type": "let_go"}, "k"))["view"]["active"] == 1


def test_three_guesses_at_once_are_all_heard(either_world):
    host = either_world.dekalko(photos=20, seats=4)
    people = [host, host.invites(), host.invites(), host.invites()]
    host.post("/start")
    drawer = either_world.play_until(in_phase("guessing"), *people)["view"]["showing"]["drawer"]
    right = either_world.state(host).card_of(drawer).labels["fr"].upper()
    guessers = [person for person in people if person.seat != drawer]
    with ThreadPoolExecutor(3) as senders:
        list(senders.map(lambda person: person.plays("guess", text=right), guessers))
    either_world.wait(1, *people)
    answers = host.look()["view"]["reveals"][0]["answers"]
    assert sorted((a["seat"], a["right"]) for a in answers) == [(p.seat, True) for p in guessers]


def test_a_restart_in_mid_round_keeps_seat_score_drawing_and_time(either_world):
    person = either_world.dekalko(start=True)
    either_world.play_until(lambda t: (t["view"]["round"], t["view"]["phase"]) == (2, "tracing"), person)
    person.plays("draw", strokes=SQUARE)
    either_world.wait(1, person)
    before = person.look()
    either_world.restart()
    assert person.look() == before and before["view"]["strokes"] == SQUARE
    either_world.bot = None  # the coming moves were stored, so nobody has to think again
    either_world.wait(before["view"]["since"] + BOT_SECONDS - before["now"], person, thinking=False)
    assert len(person.look()["view"]["covers_left"]) == 2


def test_a_bot_moves_when_due_and_a_person_is_timed_out(world):
    person = world.diego(start=True, options={"turn_seconds": 20})
    world.wait(19.9, person)
    assert person.look()["view"]["phase"] == "turn"
    world.wait(0.2, person)
    assert person.look()["view"]["phase"] == "challenge"
    world.wait(BOT_SECONDS - 0.2, person)
    assert person.look()["view"]["active"] == 0
    world.wait(0.2, person)
    assert person.look()["view"]["active"] == 1


def test_speed_hastens_table_time(world):
    person = world.diego(start=True, speed=10)
    world.wait(3, person)
    assert person.look()["now"] == pytest.approx(30)


def test_a_pause_stops_time_and_moves(world):
    person = world.diego(start=True)
    person.plays("passe")
    world.wait(1, person)
    paused = person.post("/pause")
    world.wait(60, person)
    assert person.post("/pause") == paused and paused["status"] == "paused"
    assert refusal_of(person.tries({"type": "passe"})) == (409, "paused")
    assert person.post("/resume")["now"] == 1
    world.wait(BOT_SECONDS - 1, person)
    assert person.look()["view"]["active"] == 1


def test_the_host_pauses_a_table_of_friends_or_anyone_while_the_host_is_away(world):
    host = world.diego()
    friend = host.invites()
    host.post("/start")
    assert refusal_of(friend.send("POST", "/pause")) == (403, "not_the_host")
    host.post("/pause")
    world.wait(200, host, friend)
    assert (friend.look()["status"], friend.look()["now"]) == ("paused", 0)
    assert refusal_of(friend.send("POST", "/resume")) == (403, "not_the_host")
    host.leaves()
    assert friend.post("/resume")["status"] == "playing"


class FaultyBot:
    def __init__(self, decide):
        self.decide = lambda view: decide() if view.may_play else None


@pytest.mark.parametrize(
    ("decide", "logged"),
    [
        (lambda: 1 / 0, "A bot raised"),
        (lambda: Decision("passe"), "A bot raised"),
        (lambda: Decision(PasDiego(), float("nan")), "A bot raised"),
        (lambda: Decision(PasDiego()), "A bot played an illegal move"),
    ],
)
@pytest.mark.filterwarnings("ignore:Pydantic serializer")
def test_a_faulty_bot_is_logged_and_a_legal_move_is_played(world, caplog, decide, logged):
    world.bot = FaultyBot(decide)
    person = world.diego(start=True, options={"challenge_seconds": 5})
    person.plays("passe")
    world.wait(5, person)
    view = person.look()["view"]
    assert (view["active"], view["phase"], view["claim"]) == (1, "challenge", None)
    assert logged in caplog.messages


def test_a_slow_bot_is_waited_for_but_not_for_good(world, caplog):
    person = world.diego(start=True, options={"challenge_seconds": 5})
    person.plays("passe")
    world.wait(BOT_PATIENCE - 1, person, thinking=False)
    assert (person.look()["view"]["active"], person.look()["now"]) == (0, 5)
    world.wait(transaction.THINKING_LEASE + 2, person, thinking=False)
    assert person.look()["view"]["active"] == 1 and "A bot did not answer" in caplog.messages


def test_a_bot_with_no_move_to_make_is_not_asked(world):
    world.diego(start=True)
    world.dekalko(start=True)
    assert world.thinking and not any(transaction.undecided for transaction in world.thinking)


def test_a_stale_decision_is_thrown_away(world):
    person = world.diego(start=True)
    stale = world.glance(person)
    person.plays("passe")
    world.tables.play.store_plans(stale, {1: None})
    world.wait(BOT_SECONDS, person)
    assert person.look()["view"]["active"] == 1


def test_a_broken_table_holds_up_no_other(world, caplog):
    broken, sound = world.diego(start=True), world.diego(start=True)
    broken.plays("passe")
    sound.plays("passe")
    with world.database.writing() as connection:
        connection.exec_driver_sql(
            "UPDATE entries SET entry = replace(entry, '\"format\":', '\"format\":9') WHERE table_id = ?",
            (broken.id,),
        )
    world.restart()
    world.wait(7, sound)
    assert sound.look()["view"]["active"] == 1 and "A table cannot go on" in caplog.messages
    assert refusal_of(broken.send("GET")) == (422, "newer_version")
    world.wait(20, sound)
    assert caplog.messages.count("A table's task failed") == 1


def test_added_strokes_get_their_verdict_once_and_in_the_log(world, monkeypatch):
    asked = []
    monkeypatch.setattr(deck_cache, "added_on_sheet", lambda photo, strokes: asked.append(strokes) or (1,))
    person = world.dekalko(start=True)
    world.play_until(in_phase("tracing"), person)
    assert person.plays("take_cover", strokes=[*SQUARE, [[0, 50], [0, 50]]])["view"]["added"] == [1]
    world.restart()
    world.wait(3 * BOT_SECONDS, person)
    assert world.state(person).sheets[0].added == (1,) and len(asked) == 1


def test_a_log_cannot_grow_without_end(world, monkeypatch):
    person = world.diego(start=True)
    monkeypatch.setattr(transaction, "MAX_ENTRIES", 2)
    person.post("/pause")
    person.post("/resume")
    assert refusal_of(person.send("POST", "/pause")) == (422, "table_full")
    assert refusal_of(person.tries({"type": "passe"})) == (422, "table_full")
