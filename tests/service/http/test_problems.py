import json
import logging

import pytest
from api_clients import api_client, problem

from emptyseat.service.http.bodies import MAX_JSON_VALUES
from emptyseat.service.logs import JsonFormatter

JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with api_client(tmp_path_factory.mktemp("problems"), max_body_mb=1) as client:
        yield client


def test_an_unknown_path_and_a_wrong_method_are_problems(client):
    assert problem(client.get("/v1/nothing"), 404)["code"] == "not_found"
    wrong_method = client.get("/v1/diego/check")
    assert problem(wrong_method, 405)["code"] == "method_not_allowed"
    assert wrong_method.headers["allow"] == "POST"
    assert client.patch("/v1/decks").headers["allow"] == "GET, POST"


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("/v1/diego/move", {"view": {"hands": [["1"], ["2"]], "targets": [], "seat": True}}, "view.seat"),
        ("/v1/dekalko/move", {"view": {"phase": "redraw"}, "seed": "3"}, "seed"),
        ("/v1/tables", {"game": "diego", "options": {"hand_pairs": 0}}, "options.hand_pairs"),
    ],
)
def test_a_value_of_another_type_is_not_converted(client, path, body, field):
    assert field in problem(client.post(path, json=body), 422)["detail"]


def test_a_misspelt_field_is_named_and_its_value_is_not_sent_back(client):
    answer = client.post("/v1/diego/check", json={"a": "1", "b": "1", "local": "a secret"})
    assert [fault["where"] for fault in problem(answer, 422)["errors"]] == ["body.local"]
    assert "a secret" not in answer.text


def test_a_form_post_is_told_to_send_json(client):
    answer = client.post("/v1/diego/check", data={"a": "1", "b": "1"})
    assert "Content-Type: application/json" in problem(answer, 415)["detail"]


@pytest.mark.parametrize(
    "body",
    [
        b'{"a": "1", ',
        b'{"a": NaN}',
        b'{"a": "\\ud800", "b": "1"}',
        b'{"a": "\xe9"}',
        b"[" * 5000,
        b"9" * 5000,
    ],
    ids=["cut short", "NaN", "half a surrogate pair", "Latin-1", "deep nesting", "endless number"],
)
def test_broken_json_is_a_400(client, body):
    assert problem(client.post("/v1/diego/check", content=body, headers=JSON), 400)["code"] == "bad_json"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_is_read_as_windows_saves_it(client, encoding):
    body = '{"a": "2×3",\r\n "b": "6"}\r\n'.encode(encoding)
    assert client.post("/v1/diego/check", content=body, headers=JSON).json()["same_family"] is True


def test_a_large_body_is_refused_with_or_without_a_stated_length(client):
    for content in (b" " * 1_000_001, iter([b" " * 600_000] * 2)):
        answer = client.post("/v1/diego/check", content=content, headers=JSON)
        assert problem(answer, 413)["code"] == "body_too_large"


def test_a_flood_of_small_values_is_refused_before_it_is_parsed(client):
    never_closed = b"[" + b"0," * MAX_JSON_VALUES
    answer = client.post("/v1/dekalko/guess", content=never_closed, headers=JSON)
    assert problem(answer, 413)["code"] == "too_many_values"


def test_a_fault_of_ours_is_logged_and_tells_the_client_only_where_to_look(client, monkeypatch, caplog):
    async def fail():
        raise RuntimeError("an inner detail")

    monkeypatch.setattr(client.app.state, "health_checks", [fail])
    with caplog.at_level(logging.ERROR, "emptyseat.requests"):
        answer = client.get("/healthz")
    assert answer.headers["x-request-id"] in problem(answer, 500)["detail"]
    assert "an inner detail" not in answer.text
    (record,) = (record for record in caplog.records if record.name == "emptyseat.requests")
    line = json.loads(JsonFormatter().format(record))
    assert line["request_id"] == answer.headers["x-request-id"]
    assert "an inner detail" in line["exception"]
