import pytest

from emptyseat.service.tables.entries import SILENCE_SECONDS

GRACE = 15


def two_friends(world, **choices):
    host = world.diego(grace_seconds=GRACE, **choices)
    friend = host.invites()
    host.post("/start")
    return host, friend


def standing(table, seat):
    return table["seats"][seat]["away"], table["seats"][seat]["stand_in"]


def test_a_bot_stands_in_after_the_grace_time_and_gives_the_seat_back(either_world):
    host, friend = two_friends(either_world)
    either_world.wait(SILENCE_SECONDS, friend)
    assert standing(friend.look(), 0) == (False, False)
    either_world.wait(GRACE, friend)
    assert standing(friend.look(), 0) == (True, False)
    either_world.wait(3, friend)
    table = friend.look()
    assert standing(table, 0) == (True, True) and table["view"]["phase"] == "challenge"
    back = host.look()
    assert standing(back, 0) == (False, False) and back["view"]["bots"] == []
    friend.plays("let_go")
    friend.plays("passe")
    either_world.wait(10, host, friend)
    assert host.look()["view"]["phase"] == "challenge"


def test_a_return_within_the_grace_time_calls_no_bot(world):
    host, friend = two_friends(world)
    host.leaves()
    world.wait(GRACE - 1, friend)
    host.post("/presence")
    world.wait(GRACE, host, friend)
    assert standing(friend.look(), 0) == (False, False) and friend.look()["view"]["phase"] == "turn"


def test_a_move_takes_the_seat_back_from_the_bot(world):
    host, friend = two_friends(world)
    friend.leaves()
    world.wait(GRACE, host)
    host.plays("passe")
    assert standing(friend.plays("let_go"), 1) == (False, False)


def test_the_table_waits_when_everyone_loses_the_network(either_world):
    host, friend = two_friends(either_world, seats=3)
    either_world.wait(6, host, friend)
    either_world.wait(40)
    waiting = either_world.glance(host)
    assert (waiting.status, waiting.bots, waiting.state.step) == (
        "deserted",
        (2,),
        host.look()["view"]["step"],
    )
    back = friend.look()
    assert back["status"] == "playing" and back["now"] <= 6 + SILENCE_SECONDS + 2
    assert standing(back, 0) == standing(back, 1) == (False, False)


def test_a_lone_player_gets_back_the_time_of_the_silence(world):
    person = world.diego(start=True)
    world.wait(6, person)
    world.wait(40)
    assert person.look()["now"] == pytest.approx(6)


def test_saying_still_here_holds_a_seat(either_world):
    person = either_world.diego(start=True)
    for _ in range(4):
        either_world.wait(SILENCE_SECONDS / 2)
        assert either_world.glance(person).status == "playing"
        person.post("/presence")


def test_an_open_stream_holds_a_seat(world):
    person = world.diego(start=True)
    with world.tables.presence.hold(world.glance(person), person.seat):
        world.wait(3 * SILENCE_SECONDS)
    assert world.glance(person).status == "playing"
    world.wait(2 * SILENCE_SECONDS)
    assert world.glance(person).status == "deserted"


def test_a_pause_outlasts_a_drop_out(world):
    person = world.diego(start=True)
    person.post("/pause")
    world.wait(40)
    assert person.look()["status"] == "paused"
