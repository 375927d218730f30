"""The server behind a real nginx with its default proxy settings, under a path prefix."""

import json
import os
import shutil
import subprocess
from itertools import islice

import httpx
import pytest
from servers import PATIENCE, running_server, wait_for

NGINX = shutil.which("nginx", path=f"{os.environ.get('PATH', '')}{os.pathsep}/usr/sbin")
CONFIG = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path temp;
    proxy_temp_path temp;
    fastcgi_temp_path temp;
    uwsgi_temp_path temp;
    scgi_temp_path temp;
    gzip on;
    gzip_types *;
    server {{
        listen unix:nginx.sock;
        location /games/ {{ proxy_pass http://127.0.0.1:{port}/; }}
    }}
}}
"""

pytestmark = [pytest.mark.live, pytest.mark.skipif(NGINX is None, reason="nginx is not installed")]


def answers(http):
    try:
        return http.get("/healthz").status_code == 200
    except httpx.ConnectError:
        return False


@pytest.fixture
def http(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a socket's path must be short, so it is relative
    with running_server(tmp_path, root_path="/games", heartbeat_seconds=0.2) as server:
        (tmp_path / "nginx.conf").write_text(CONFIG.format(port=server.port))
        nginx = subprocess.Popen([NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"])
        try:
            transport = httpx.HTTPTransport(uds="nginx.sock")
            with httpx.Client(
                transport=transport, base_url="http://school/games", timeout=PATIENCE
            ) as client:
                wait_for(lambda: answers(client), "nginx")
                yield client
        finally:
            nginx.kill()
            nginx.wait()


def test_an_idle_stream_keeps_beating_and_its_next_event_is_not_held_back(http):
    assert http.get("/").headers["content-encoding"] == "gzip"
    seating = http.post("/v1/tables", json={"game": "diego"}).json()
    http.headers["Authorization"] = f"Bearer {seating['token']}"
    table = f"/v1/tables/{seating['table']['id']}"
    with http.stream("GET", f"{table}/events", headers={"Accept-Encoding": "gzip"}) as stream:
        lines = stream.iter_lines()
        events = (json.loads(line[5:]) for line in lines if line.startswith("data:"))
        assert next(events)["status"] == "waiting"
        assert len(list(islice((line for line in lines if line.startswith(":")), 5))) == 5
        http.post(f"{table}/start").raise_for_status()
        assert any(event["status"] == "playing" for event in events)
