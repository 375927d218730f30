"""Real servers with the real bots."""

import itertools
import json
import resource
import sys
from contextlib import ExitStack, closing

import httpx
import pytest
from killed_servers import play_through_kills
from servers import PATIENCE, running_server, wait_for
from table_clients import PATIENT, Person, refusal_of
from table_players import Player
from table_worlds import SHORT_DIEGO

from emptyseat.service.storage.clock import LONGEST_SILENCE

pytestmark = pytest.mark.live

FAST = {"speed": 1000, "seed": 5}


def client_of(server):
    return httpx.Client(base_url=server.url, timeout=PATIENCE, trust_env=False)


def two_at_diego(host_http, friend_http):
    host = Person.founding(host_http, "diego", options=PATIENT["diego"], grace_seconds=3600)
    friend = host.invites(friend_http)
    host.post("/start")
    return host, friend


def pass_round(host, friend):
    for active, other in ((host, friend), (friend, host)):
        active.plays("passe")
        other.plays("let_go")


def versions_up_to(last, events):
    versions = []
    for table in events:
        versions.append(table["version"])
        if table["version"] >= last:
            return versions
    raise AssertionError("The stream ended.")


def fast_player(url, game, **choices):
    # At this speed even an hour is short. A time-out that beats the player is a 409, which it expects.
    return closing(Player(url, game, **FAST, **choices))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("tables"), log_level="debug") as running:
        yield running


@pytest.fixture
def http(server):
    with client_of(server) as client:
        yield client


def whole_game(server, game, **choices):
    """The events that seat 0 got, and the log."""
    with fast_player(lambda: server.url, game, level="hard", **choices) as player:
        player.play()
        log = player.check_log()
    logged = server.log()
    assert "A bot raised" not in logged and "illegal move" not in logged and "not be checked" not in logged
    assert player.person.token not in logged
    return player.heard, log


def test_the_shipped_bots_play_dekalko_and_no_event_gives_a_photo_away(server):
    heard, log = whole_game(server, "dekalko", seats=3)
    assert any(entry["move"].get("strokes") for entry in log["entries"] if entry["seat"] == 1)
    assert len(heard) > 50
    for table in heard:
        revealed, sent = {reveal["card"] for reveal in table["view"]["reveals"]}, json.dumps(table)
        hidden = {card["id"] for card in log["setup"]["cards"]} - revealed
        assert not any(card in sent for card in hidden)
    assert not hidden


def test_the_shipped_bots_play_diego(server):
    _, log = whole_game(server, "diego", **SHORT_DIEGO)
    assert any(entry["move"]["type"] == "diego" for entry in log["entries"] if entry["seat"] == 1)


def test_a_stream_resumes_with_no_gap_and_no_repeat(http):
    host, friend = two_at_diego(http, http)
    for _ in range(10):  # more than the feed reads at once
        pass_round(host, friend)
    last = friend.look()["version"]
    with friend.events(after=2) as events:
        assert versions_up_to(last, events) == list(range(3, last + 1))
        version = host.plays("passe")["version"]
        assert versions_up_to(version, events) == list(range(last + 1, version + 1))
    with friend.events(after=version) as events:
        friend.plays("let_go")
        assert next(events)["version"] == version + 1


@pytest.mark.parametrize("after", [None, "", 10**12])
def test_a_stream_with_no_known_id_opens_with_the_present_view(http, after):
    host, _ = two_at_diego(http, http)
    with host.events(after=after) as events:
        assert next(events)["status"] == "playing"
    assert refusal_of(host.send("GET", "/events", {"Last-Event-ID": "x"})) == (422, "invalid_request")


def test_a_silent_client_drops_out_though_its_stream_looks_open(http):
    person = Person.founding(http, "diego", start=True, options=PATIENT["diego"])
    with person.events(heartbeat=True) as events:
        assert any(table["status"] == "deserted" for table in events)
        person.post("/presence")
        assert next(events)["status"] == "playing"


def test_a_freed_seats_stream_ends_and_all_do_when_the_table_is_closed(http):
    host, friend = two_at_diego(http, http)
    with friend.events() as freed, host.spectator().events() as watched:
        assert next(freed)["seat"] == 1 and next(watched)["spectator"]
        host.frees(1)
        assert list(freed) == []
        assert any(table["view"]["bots"] == [1] for table in watched)
        host.send("DELETE")
        assert list(watched) == []


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit another process's files")
def test_a_full_disk_gives_503_and_service_resumes(server, http):
    host, friend = two_at_diego(http, http)
    room = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, room[1]))
    try:
        refused = host.tries({"type": "passe"}, "key")
        assert refusal_of(refused) == (503, "storage_unavailable") and refused.headers["Retry-After"]
        assert http.get("/healthz").status_code == 503
    finally:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, room)
    wait_for(lambda: http.get("/healthz").is_success, "the server to recover")
    assert friend.look()["view"]["phase"] == "turn"
    assert host.tries({"type": "passe"}, "key").json()["view"]["phase"] == "challenge"


def test_no_move_event_or_time_is_lost_to_a_kill(tmp_path):
    tables = [{"game": "diego", **SHORT_DIEGO}] * 2
    tally = play_through_kills(tmp_path, tables, kills=2, seconds_down=3 * LONGEST_SILENCE)
    assert tally.acknowledged and all(tally.bot_moves)


def test_two_servers_share_tables_and_outlive_their_database_and_each_other(cluster, tmp_path):
    url = cluster.new_database()
    with ExitStack() as stack:
        first, second = (stack.enter_context(running_server(tmp_path, database=url)) for _ in range(2))
        clients = [stack.enter_context(client_of(server)) for server in (first, second)]
        host, friend = two_at_diego(*clients)
        with friend.events() as events:
            host.plays("passe")
            assert any(table["view"]["phase"] == "challenge" for table in events)

            cluster.stop()
            try:
                for http in clients:
                    wait_for(lambda http=http: http.get("/healthz").status_code == 503, "a 503")
                assert refusal_of(friend.tries({"type": "let_go"})) == (503, "storage_unavailable")
            finally:
                cluster.start()
            friend.http = clients[0]
            wait_for(lambda: friend.tries({"type": "let_go"}, "key").is_success, "the move to be taken")
            assert any(table["view"]["active"] == 1 for table in events)

        wait_for(lambda: clients[1].get("/healthz").is_success, "the second server to recover")
        host, friend = two_at_diego(*clients)
        with friend.events() as events:
            next(events)
            host.send("DELETE")
            assert list(events) == []
        living, requests = [first, second], itertools.count()
        with fast_player(lambda: living[next(requests) % len(living)].url, "diego", deck="sheet") as player:
            player.play(until=lambda _: len(player.acknowledged) >= 4)
            living.remove(first)
            first.kill()
            if player.heard[-1]["status"] != "over":  # on a very slow machine, time-outs may have ended it
                player.play()
            entries = player.check_log()["entries"]
        assert sum(entry["seat"] == 1 for entry in entries) > 6
        assert "illegal move" not in first.log() + second.log()
