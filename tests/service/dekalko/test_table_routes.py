import pytest
from table_clients import SQUARE, answer_of, refusal_of
from table_worlds import BOT_SECONDS, in_phase, square_cards


def test_skipping_brings_the_outcome_that_waiting_would(world):
    def log_of_a_tracing(skips):
        person = world.dekalko(start=True)
        step = world.play_until(in_phase("tracing"), person)["view"]["step"]
        person.plays("take_cover", strokes=SQUARE)
        began = world.clock.seconds
        if skips:
            answer_of(person.send("POST", "/skip", json={"step": step}))
        world.wait(0 if skips else BOT_SECONDS, person)
        view = person.look()["view"]
        return world.clock.seconds - began, (view["phase"], view["since"], view["covers"])

    (waited, outcome), (skipped, same) = log_of_a_tracing(False), log_of_a_tracing(True)
    assert (waited, skipped) == (BOT_SECONDS, 0)
    assert outcome == same and same[0] == "redraw"


def test_a_person_cannot_skip_their_own_move_nor_a_friends(world):
    person = world.dekalko(start=True)
    before = world.play_until(in_phase("tracing"), person)
    answer_of(person.send("POST", "/skip", json={"step": before["view"]["step"]}))
    person.plays("take_cover", strokes=SQUARE)
    world.wait(0, person)
    assert person.look()["view"]["covers"] == [3, None, None]
    host = world.dekalko()
    host.invites()
    host.post("/start")
    assert refusal_of(host.send("POST", "/skip", json={"step": 1})) == (409, "not_solo")


def test_bots_words_are_translated_among_those_of_the_vocabulary(world):
    person = world.dekalko(level="hard", locale="fr")
    words = answer_of(person.send("GET", "/translations?locale=en"))["translations"]
    card = square_cards(15)[0]
    assert (words["hibou"], words[card.labels["fr"]]) == ("owl", card.labels["en"])
    assert refusal_of(world.diego().send("GET", "/translations?locale=en")) == (404, "not_dekalko")


@pytest.mark.parametrize(("level", "skill"), [("adaptive", 0.625), ("easy", 0.5)])
def test_a_win_raises_the_adaptive_level_for_the_rematch(world, level, skill):
    person = world.dekalko(level=level, skill=0.5, start=True)

    def name_each_drawing(person, table):
        view, state = table["view"], world.state(person)
        if view and view["phase"] == "guessing" and state.drawer != 0 and not view["answered"]:
            person.plays("guess", text=state.card_of(state.drawer).labels["en"])
            table.update(person.look())

    world.finish(person, heard=name_each_drawing)
    assert answer_of(person.send("GET", "/skill"))["skill"] == skill
    assert person.post("/rematch")["table"]["choices"]["skill"] == skill
