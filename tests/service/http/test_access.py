import re
import socket

import pytest
from api_clients import api_client, problem

KEY = {"X-API-Key": "sésame".encode()}
FRIEND = "https://school.example"


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    with api_client(tmp_path_factory.mktemp("local")) as client:
        yield client


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    settings = {
        "api_key": "sésame",
        "cors_origins": f"{FRIEND}/, https://other.example",
        "allowed_hosts": "Games.example:8443",
        "root_path": "games/",
    }
    with api_client(tmp_path_factory.mktemp("guarded"), **settings) as client:
        yield client


@pytest.mark.parametrize("host", ["LOCALHOST:8000", "localhost.", "127.0.0.1:80", "[::1]:8000", None])
def test_a_server_answers_to_its_own_names(local, host):
    assert local.get("/healthz", headers={"Host": host or socket.gethostname()}).status_code == 200


@pytest.mark.parametrize("host", ["games.example", "localhost.games.example", "127.0.0.1.games.example", ""])
def test_another_name_is_refused_with_the_cure(local, host):
    refusal = problem(local.get("/", headers={"Host": host}), 400)
    assert refusal["code"] == "unknown_host"
    assert "--allowed-hosts" in refusal["detail"]


def test_an_allowed_name_is_answered_on_any_port(guarded):
    assert guarded.get("/healthz", headers={"Host": "games.example"}).status_code == 200


def test_the_key_guards_every_route_but_the_health_check(guarded):
    paths = guarded.get("/openapi.json").json()["paths"]
    assert guarded.get("/healthz").status_code == 200
    del paths["/healthz"]
    for path, methods in paths.items():
        for method in methods:
            for prefix in ("", "/games"):
                answer = guarded.request(method, prefix + re.sub(r"\{\w+\}", "1", path))
                assert problem(answer, 401)["code"] == "api_key_required"


def test_only_the_right_key_opens(guarded):
    assert guarded.get("/v1/server", headers=KEY).status_code == 200
    problem(guarded.get("/v1/server", headers={"X-API-Key": "sesame"}), 401)


def test_the_pages_load_without_the_key_so_that_they_can_ask_for_it(guarded):
    assert [guarded.get(path).status_code for path in ("/games/", "/games/docs")] == [200, 200]


def test_no_other_origin_is_let_in_by_default(local):
    assert "access-control-allow-origin" not in local.get("/v1/server", headers={"Origin": FRIEND}).headers


def test_a_listed_origin_may_send_our_headers_and_read_a_refusal(guarded):
    asking = {
        "Origin": FRIEND,
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization,x-api-key,idempotency-key,last-event-id",
    }
    assert guarded.options("/v1/tables", headers=asking).headers["access-control-allow-origin"] == FRIEND
    refused = guarded.get("/v1/server", headers={"Origin": FRIEND})
    assert refused.headers["access-control-allow-origin"] == FRIEND
    assert "Retry-After" in refused.headers["access-control-expose-headers"]
    stranger = guarded.options("/v1/tables", headers={**asking, "Origin": "https://stranger.example"})
    assert "access-control-allow-origin" not in stranger.headers


def test_the_web_client_may_load_nothing_inline_or_from_elsewhere(local):
    page = local.get("/")
    rules = dict(rule.split(maxsplit=1) for rule in page.headers["content-security-policy"].split("; "))
    assert (rules["default-src"], rules["script-src"]) == ("'none'", "'self'")
    assert set(" ".join(rules.values()).split()) <= {"'none'", "'self'", "blob:", "data:"}
    assert page.headers["referrer-policy"] == "no-referrer"
    assert page.headers["x-content-type-options"] == "nosniff"


def test_pages_are_revalidated_and_answers_are_never_stored(local):
    page = local.get("/")
    assert page.headers["cache-control"] == "no-cache"
    assert local.get("/", headers={"If-None-Match": page.headers["etag"]}).status_code == 304
    assert local.get("/v1/server").headers["cache-control"] == "no-store"


@pytest.mark.parametrize(
    "path", ["/%2e%2e/settings.py", "/..%2fsettings.py", "/docs-files/%2e%2e/core.py", "/%00"]
)
def test_only_the_web_clients_files_are_served(local, path):
    problem(local.get(path), 404)


def test_a_prefix_works_whether_or_not_the_proxy_strips_it(guarded):
    for prefix in ("", "/games"):
        assert "<html" in guarded.get(f"{prefix}/").text
        assert guarded.get(f"{prefix}/docs-files/swagger-ui.css").status_code == 200
        assert guarded.get(f"{prefix}/openapi.json").json()["servers"] == [{"url": "/games"}]
    assert guarded.get("/games", follow_redirects=False).headers["location"] == "/games/"
