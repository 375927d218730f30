"""A real server process: what only shows from outside it."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import httpx
import psutil
import pytest
from api_clients import as_base64, problem
from oversized import oversized_requests
from PIL import Image
from servers import PATIENCE, Server, running_server, wait_for

from emptyseat.service.dekalko.examples import FISH_PNG, HOUSE

pytestmark = pytest.mark.live
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads and limits a process as Linux does")

KEY = "a-key-that-stays-secret"
EXAMPLE = Path(__file__).parents[2] / "examples" / "play.py"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("server"), api_key=KEY, log_level="debug") as server:
        yield server


@pytest.fixture
def http(server):
    with client_of(server) as client:
        yield client


def client_of(server):
    return httpx.Client(base_url=server.url, headers={"X-API-Key": KEY}, timeout=PATIENCE, trust_env=False)


def sit_down(http):
    seating = http.post("/v1/tables", json={"game": "diego"}).json()
    http.headers["Authorization"] = f"Bearer {seating['token']}"
    return seating, f"/v1/tables/{seating['table']['id']}"


def use_every_model(http):
    for path, body in (
        ("/v1/dekalko/guess", {"strokes": HOUSE}),
        ("/v1/dekalko/trace", {"image": as_base64(Image.radial_gradient("L"), "JPEG")}),
        ("/v1/dekalko/move", {"view": {"phase": "tracing"}, "photo": FISH_PNG}),
        ("/v1/diego/check", {"a": "sept quarts", "b": "1,75"}),
    ):
        assert http.post(path, json=body).status_code < 500


@pytest.mark.parametrize("game", ["dekalko", "diego"])
def test_the_example_client_plays_a_whole_game(server, game):
    command = [sys.executable, EXAMPLE, game, server.url, "--speed", "30"]
    env = {**os.environ, "EMPTYSEAT_API_KEY": KEY, "no_proxy": "127.0.0.1"}
    played = subprocess.run(command, env=env, capture_output=True, text=True)
    assert played.returncode == 0, played.stderr
    words, scores = played.stdout.split(":")
    assert int(words.split()[3]) > 0
    assert len(json.loads(scores)) == (3 if game == "dekalko" else 2)


@on_linux
def test_the_shipped_models_run_without_torch(server, http):
    use_every_model(http)
    libraries = Path(f"/proc/{server.process.pid}/maps").read_text()
    assert "onnxruntime" in libraries
    assert "libtorch" not in libraries


def test_logs_are_json_lines_with_no_secret(server, http):
    seating, table = sit_down(http)
    last = http.get(table, params={"token": seating["token"]}).headers["x-request-id"]
    log = wait_for(lambda: last in (text := server.log().rpartition("\n")[0]) and text, "the log line")
    line = next(line for line in map(json.loads, log.splitlines()) if line.get("request_id") == last)
    assert (line["method"], line["route"], line["status"]) == ("GET", "/v1/tables/{table_id}", 200)
    for secret in (KEY, seating["token"], seating["table"]["invite"]):
        assert secret not in log + server.output()


def test_metrics_count_by_route_and_never_by_url(http):
    http.post("/v1/dekalko/guess", json={"strokes": HOUSE})
    http.get("/v1/tables/someTable")
    http.get("/some-page")
    metrics = http.get("/metrics").text
    assert 'emptyseat_requests_total{method="POST",route="/v1/dekalko/guess",status="200"}' in metrics
    assert "someTable" not in metrics
    assert "some-page" not in metrics


@on_linux
def test_input_past_each_limit_is_refused_under_a_memory_cap(server, http):
    use_every_model(http)
    process = psutil.Process(server.process.pid)
    uncapped = process.rlimit(psutil.RLIMIT_DATA)
    process.rlimit(psutil.RLIMIT_DATA, (process.memory_info().data + 400_000_000, uncapped[1]))
    try:
        for path, body, status, code in oversized_requests().values():
            answer = http.post(path, content=body, headers={"Content-Type": "application/json"})
            assert problem(answer, status)["code"] == code
    finally:
        process.rlimit(psutil.RLIMIT_DATA, uncapped)


def test_streams_are_limited_and_an_open_one_ends_with_a_clean_stop(tmp_path):
    with running_server(tmp_path, max_streams_per_client=1) as server, client_of(server) as http:
        _, table = sit_down(http)
        with http.stream("GET", f"{table}/events") as first:
            refused = http.get(f"{table}/events")
            assert (first.status_code, problem(refused, 429)["code"]) == (200, "too_many_streams")
            assert int(refused.headers["retry-after"]) > 0
        wait_for(lambda: "emptyseat_open_streams 0.0" in http.get("/metrics").text, "the stream to close")
        with http.stream("GET", f"{table}/events") as second:
            assert second.status_code == 200
            assert server.stop() == 0
            second.read()  # raises if the stream was cut and not ended
        assert '"level": "error"' not in server.log()


ENDLESS_CHECKS = """
import itertools
from emptyseat.service.diego import check_routes as diego
from emptyseat.service.cli.main import main

pieces = diego.giving_way
diego.giving_way = lambda pairs: (pair for pair in pieces(itertools.repeat(None)) if pair)
main()
"""


def test_endless_requests_hold_up_nobody_and_end_with_their_client_or_the_server(tmp_path):
    body = b'{"pairs": []}'
    head = "POST /v1/diego/check/batch HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    command = (sys.executable, "-c", ENDLESS_CHECKS, "serve")

    def wait_for_requests(count):
        wait_for(lambda: f"emptyseat_model_requests {count}.0" in http.get("/metrics").text, "the requests")

    with running_server(tmp_path, command=command, model_threads=1) as server, client_of(server) as http:
        address = ("127.0.0.1", server.port)
        with socket.create_connection(address) as leaving, socket.create_connection(address) as staying:
            for client in (leaving, staying):
                client.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
            wait_for_requests(2)
            assert http.post("/v1/diego/check", json={"a": "1/2", "b": "0,5"}).json()["same_family"]
            leaving.close()
            wait_for_requests(1)
            assert server.stop() == 0
            assert staying.recv(100).startswith(b"HTTP/1.1 503")
        assert '"level": "error"' not in server.log()


def test_a_taken_port_stops_the_start_with_the_cure(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(RuntimeError) as stopped:
        Server(tmp_path, port=taken.getsockname()[1])
    assert "Choose another with --port" in str(stopped.value)
    assert "Traceback" not in str(stopped.value)


def test_a_missing_model_stops_the_start(tmp_path):
    with pytest.raises(RuntimeError, match="nowhere") as stopped:
        Server(tmp_path, checker="nowhere")
    assert "Traceback" not in str(stopped.value)


def test_with_no_hub_the_default_guesser_gives_way_to_the_small_one_and_a_chosen_one_does_not(tmp_path):
    with running_server(tmp_path, model="") as server:
        guessed = httpx.post(f"{server.url}/v1/dekalko/guess", json={"strokes": HOUSE}, trust_env=False)
        assert guessed.json()["model"].startswith("emptyseat-sketch-clip")
        assert "Starting on the small guesser" in server.log()
    with pytest.raises(RuntimeError, match=r"(?s)status 2.*Cannot download timm/ViT-B-16-SigLIP2"):
        Server(tmp_path, model="large")
