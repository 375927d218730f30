import json
import re
from pathlib import Path

import pytest
from api_clients import api_client
from breaking_changes import breaking_changes

COMMITTED = Path(__file__).parents[3] / "docs" / "openapi.json"


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with api_client(tmp_path_factory.mktemp("document")) as client:
        yield client


def committed():
    return json.loads(COMMITTED.read_text(encoding="utf-8"))


def test_the_committed_document_is_current(client):
    assert client.get("/openapi.json").json() == committed(), "Run `.ci/contract update`."


def test_every_example_of_a_model_route_works(client):
    tried = 0
    for path, item in client.get("/openapi.json").json()["paths"].items():
        if path.startswith(("/v1/dekalko/", "/v1/diego/")) and "post" in item:
            for example in item["post"]["requestBody"]["content"]["application/json"]["examples"].values():
                assert client.post(path, json=example["value"]).status_code == 200, path
                tried += 1
    assert tried >= 10


def test_a_generated_client_gets_plain_names_and_tagged_moves():
    document = committed()
    names = [one["operationId"] for item in document["paths"].values() for one in item.values()]
    schemas = document["components"]["schemas"]
    assert len(names) == len(set(names))
    assert len({schema["title"] for schema in schemas.values()}) == len(schemas)
    assert not [name for name in schemas if "__" in name]
    assert "type" in schemas["Passe-Input"]["required"]
    assert "claim" in schemas["DiegoView-Output"]["required"]


def test_every_field_of_a_view_is_described(client):
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    names, undescribed = ["TableView"], []
    for name in names:
        names += set(re.findall(r"schemas/([\w-]+)", json.dumps(schemas[name]))) - set(names)
        fields = schemas[name].get("properties", {})
        undescribed += [f"{name}.{field}" for field in fields if "description" not in fields[field]]
    assert "ControlSheet" in str(names) and undescribed == []


def test_the_api_page_loads_only_our_own_files(client):
    links = re.findall(r'(?:src|href)="([^"]+)"', client.get("/docs").text)
    assert len(links) == 3
    for link in links:
        assert "//" not in link
        assert client.get(f"/{link}").status_code == 200


def changes_after(*path, value):
    """What breaks when the entry at `path` gets `value`; None deletes it."""
    document = node = committed()
    for step in path[:-1] if path[0] == "paths" else ("components", "schemas", *path[:-1]):
        node = node[step]
    if value is None:
        del node[path[-1]]
    else:
        node[path[-1]] = value
    return list(breaking_changes(committed(), document))


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("paths", "/v1/diego/check"), None),
        (("paths", "/v1/tables", "post", "responses", "201"), None),
        (("paths", "/v1/qr", "post", "security"), [{"Token": []}]),
        (("paths", "/v1/qr", "post", "operationId"), "qr"),
        (
            ("paths", "/v1/qr", "post", "parameters"),
            [{"name": "n", "in": "query", "required": True, "schema": {}}],
        ),
        (("GuessRequest", "properties", "labels"), None),
        (("GuessRequest", "required"), ["labels"]),
        (("GuessRequest", "properties", "top_k", "maximum"), 3),
        (("GuessRequest", "properties", "top_k", "default"), 3),
        (("NewDiegoTable", "properties", "options", "default", "turn_seconds"), 3),
        (("GuessRequest", "properties", "locale", "enum"), ["en"]),
        (("Guess-Input", "properties", "type", "const"), "answer"),
        (("RankedLabel", "properties", "label"), None),
        (("RankedLabel", "required"), ["label"]),
        (("RankedLabel", "properties", "label"), {"anyOf": [{"type": "string"}, {"type": "null"}]}),
        (("DiegoView-Output", "properties", "targets", "items", "type"), "integer"),
        (("CheckAnswer", "properties", "decided_by", "enum"), ["exact", "learned", "both"]),
    ],
)
def test_a_breaking_change_is_found(path, value):
    assert changes_after(*path, value=value)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("paths", "/v1/new"), {"get": {}}),
        (("GuessRequest", "properties", "hint"), {"type": "string"}),
        (("GuessRequest", "properties", "top_k", "maximum"), 10**6),
        (("GuessRequest", "properties", "locale", "enum"), ["fr", "en", "de"]),
        (("RankedLabel", "properties", "rank"), {"type": "integer"}),
        (("NewDiegoTable", "properties", "options", "default", "jokers"), 0),
    ],
)
def test_an_addition_breaks_nothing(path, value):
    assert changes_after(*path, value=value) == []
