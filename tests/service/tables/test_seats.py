import pytest
from sqlalchemy import func, select
from table_clients import Person, answer_of, bearer, refusal_of
from table_worlds import SHORT_DIEGO

from emptyseat.engine import log
from emptyseat.service.storage import schema

DAY = 86_400


def column(table, field):
    return [seat[field] for seat in table["seats"]]


def test_a_wrong_scan_is_freed_and_its_seat_taken_again(either_world):
    host = either_world.diego(seats=3, name="Ada")
    stranger, friend = host.invites(name="Who"), host.invites(name="Léa")
    assert refusal_of(friend.frees(1)) == refusal_of(stranger.frees(0)) == (403, "not_the_host")
    answer_of(host.frees(1))
    assert column(host.look(), "kind") == ["person", "empty", "person"]
    assert refusal_of(host.frees(1)) == refusal_of(host.frees(-1)) == (404, "no_such_seat")
    assert host.invites(name="Tom").seat == 1
    either_world.restart()
    assert refusal_of(stranger.send("GET")) == refusal_of(stranger.frees(1)) == (403, "seat_freed")
    assert column(host.post("/start"), "name") == ["Ada", "Tom", "Léa"]


def test_a_bot_fills_a_gap_and_the_rematch_keeps_everyones_seat(world):
    host = world.diego(seats=3, options={"end_at_first_passes": True})
    gone, friend = host.invites(), host.invites()
    answer_of(gone.frees(1))
    assert column(host.post("/start"), "kind") == ["person", "bot", "person"]
    for _ in range(3):  # a round of passes
        for person in (host, friend):
            person.tries({"type": "passe"})
        world.wait(20, host, friend)
    assert refusal_of(host.frees(2)) == (409, "game_over")
    host.post("/rematch")
    again = friend.post("/rematch")["table"]
    assert (again["status"], again["seat"], again["view"]["bots"]) == ("playing", 2, [1])


def test_a_seat_given_up_in_play_is_a_bots_for_good_and_the_host_passes_on(either_world):
    host = either_world.diego(**SHORT_DIEGO, name="Ada")
    friend = host.invites()
    host.post("/start")
    answer_of(host.frees(0))
    table = friend.look()
    assert (table["host"], table["view"]["bots"], column(table, "kind")) == (1, [0], ["bot", "person"])
    assert column(table, "name")[0] not in ("", "Ada") and not any(column(table, "stand_in"))
    assert refusal_of(host.tries({"type": "passe"})) == (403, "seat_freed")
    either_world.finish(friend)
    logged = log.loads(friend.send("GET", "/log").text)
    assert (log.replay(logged).phase, list(logged.names)) == ("over", column(table, "name"))


def test_a_seat_freed_in_a_rematch_is_not_given_back(world):
    host = world.diego(**SHORT_DIEGO)
    friend = host.invites()
    host.post("/start")
    world.finish(host, friend)
    again = Person(world.http, host.post("/rematch"))
    answer_of(again.frees(1))
    again.invites()
    assert refusal_of(friend.send("POST", "/rematch")) == (403, "seat_freed")


@pytest.mark.parametrize("route", ["", "/seats/0"])
def test_a_closed_or_abandoned_table_is_deleted(either_world, route):
    host = either_world.dekalko(start=True)
    watcher = host.spectator()
    answer_of(host.send("DELETE", route))
    assert (
        refusal_of(host.send("POST", "/presence"))
        == refusal_of(watcher.send("GET"))
        == (404, "unknown_table")
    )
    with either_world.database.reading() as connection:
        for rows in (schema.tables, schema.entries, schema.presence, schema.table_card_sets):
            assert connection.scalar(select(func.count()).select_from(rows)) == 0


def test_only_the_host_closes_a_table_even_while_away(world):
    host = world.diego()
    friend = host.invites()
    host.leaves()
    assert refusal_of(friend.send("DELETE")) == refusal_of(friend.frees(0)) == (403, "not_the_host")


def test_a_seat_taken_twice_with_one_key_is_one_seat(either_world):
    host = either_world.diego(seats=3)

    def take(key, name="Léa"):
        headers = bearer(host.first["invite"]) | {"Idempotency-Key": key}
        return host.send("POST", "/seats", headers, json={"name": name})

    first = Person(host.http, answer_of(take("one")))
    assert answer_of(take("two"))["table"]["seat"] == 2
    host.post("/start")
    either_world.restart()
    again = Person(host.http, answer_of(take("one")))
    assert (again.seat, again.token, again.look()["status"]) == (1, first.token, "playing")
    assert refusal_of(take("one", name="Tom")) == (422, "key_reused")
    answer_of(host.frees(1))
    assert refusal_of(take("one")) == (403, "seat_freed")


def test_players_of_one_name_are_told_apart(world):
    host = world.dekalko(seats=6, name="Léa")
    for name in ("LÉA", "Le\u0301a", "Joueur 5", ""):
        host.invites(name=name)
    assert column(host.look(), "name")[:5] == ["Léa", "LÉA 2", "Léa 3", "Joueur 5", "Joueur 5 2"]


def test_a_program_is_shown_as_a_bot_and_plays_as_a_person_does(world):
    host = world.diego(seats=3, bots=[None, None, "hard"])
    program = host.invites(name="Robo", bot=True)
    table = host.post("/start")
    assert column(table, "kind") == ["person", "bot", "bot"]
    assert (column(table, "program"), column(table, "bot")) == ([False, True, False], [None, None, "hard"])
    host.plays("passe")
    assert program.plays("let_go")["view"]["let_go"] == [1]


def test_a_slow_poller_keeps_its_seat_through_a_turn_of_a_day(either_world):
    host = either_world.diego(options={"turn_seconds": 2 * DAY}, silence_seconds=DAY, start=True)
    hasty = either_world.diego(start=True)
    for _ in range(2):
        either_world.clock.seconds += 0.9 * DAY
        either_world.wait(0)
        assert [either_world.glance(one).status for one in (host, hasty)] == ["playing", "deserted"]
        assert host.look()["view"]["may_play"]
        either_world.wait(0)
    either_world.clock.seconds += 1.1 * DAY
    either_world.wait(0)
    table = either_world.glance(host)
    assert (table.status, table.at) == ("deserted", pytest.approx(1.8 * DAY))


def test_tables_held_by_a_slow_poller_count_against_its_address(world):
    world.restart(max_tables_per_client=1)
    world.diego(silence_seconds=DAY)
    with world.database.writing() as connection:
        connection.execute(schema.tables.update().values(used_at=0))
    assert refusal_of(world.http.post("/v1/tables", json={"game": "diego"})) == (429, "too_many_tables")
