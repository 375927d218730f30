import socket
from types import SimpleNamespace

import cv2
import numpy as np
import psutil
import pytest
import resvg_py
from api_clients import api_client

from emptyseat.service.network import announce


@pytest.fixture(autouse=True)
def interfaces(monkeypatch):
    addresses = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.0.0.9", "wlan0": "192.168.1.20"}
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=one)] for name, one in addresses.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "eth0") for n in entries}
    )
    return entries


def scanned(grey):
    return cv2.QRCodeDetector().detectAndDecode(grey)[0]


def test_a_local_server_prints_one_url(capsys):
    announce("127.0.0.1", 8000, "/games")
    assert capsys.readouterr().out == "Empty Seat is ready at http://127.0.0.1:8000/games/\n"


def test_an_open_server_prints_a_qr_code_of_its_address_on_the_real_network(capsys):
    announce("0.0.0.0", 8000, "")
    _, urls, *code = capsys.readouterr().out.splitlines()
    assert urls == "On this network: http://192.168.1.20:8000/ or http://172.17.0.1:8000/"
    light = [[block in half for block in row] for row in code if row for half in ("█▀", "█▄")]
    assert scanned(np.kron(light, np.full((8, 8), 255)).astype(np.uint8)) == "http://192.168.1.20:8000/"


def test_a_machine_on_no_network_says_so(capsys, interfaces):
    interfaces.clear()
    announce("0.0.0.0", 8000, "")
    assert "no network" in capsys.readouterr().out


def test_the_qr_route_draws_a_code_that_scans(tmp_path):
    link = "http://192.168.1.20:8000/#join/abc"
    with api_client(tmp_path) as client:
        answer = client.post("/v1/qr", json={"text": link})
    assert answer.headers["content-type"] == "image/svg+xml"
    png = np.frombuffer(bytes(resvg_py.svg_to_bytes(svg_string=answer.text)), np.uint8)
    assert scanned(cv2.imdecode(png, cv2.IMREAD_GRAYSCALE)) == link
