import json
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from traced_things import WALLS, ScriptedGuesser, house, in_a_garden, line, strays
from typer.testing import CliRunner

from emptyseat.models.dekalko.drawing import read_strokes
from emptyseat.models.dekalko.guesser import guesser
from emptyseat.service.cli.main import app


@pytest.fixture(autouse=True)
def _plain_guesser(monkeypatch):
    monkeypatch.setattr(guesser, "load_guesser", lambda model: ScriptedGuesser(lambda strokes: {}))


@pytest.fixture
def photo(tmp_path):
    house().save(tmp_path / "ma maison é.png")
    return tmp_path / "ma maison é.png"


def trace(*arguments):
    return CliRunner().invoke(app, ["trace", *map(str, arguments)])


def test_it_prints_strokes_that_depend_on_the_seed(photo):
    printed = json.loads(trace(photo).stdout)
    assert (printed["width"], printed["height"]) == (480, 400)
    assert strays([line(*WALLS)], read_strokes(printed["strokes"])).max() < 10
    assert json.loads(trace(photo).stdout) == printed != json.loads(trace(photo, "--seed", 1).stdout)


def test_it_writes_json_svg_and_png(photo, tmp_path):
    for name in ("out.json", "out.svg", "new/out.PNG"):
        assert trace(photo, "--out", tmp_path / name, "--label", "house").exit_code == 0
    strokes = read_strokes(json.loads((tmp_path / "out.json").read_text())["strokes"])
    assert len(ElementTree.parse(tmp_path / "out.svg").getroot()) == len(strokes)
    sheet = np.asarray(Image.open(tmp_path / "new/out.PNG"))
    xs, ys = np.concatenate(strokes).astype(int).T
    assert sheet.shape == (400, 480) and sheet[ys, xs].mean() < 80 and sheet.mean() > 240


def test_a_jpeg_stored_sideways_is_traced_as_a_browser_shows_it(tmp_path):
    tags = Image.Exif()
    tags[0x0112] = 6
    in_a_garden(house()).rotate(90, expand=True).save(tmp_path / "phone.jpg", exif=tags)
    printed = json.loads(trace(tmp_path / "phone.jpg").stdout)
    assert (printed["width"], printed["height"]) == (480, 400)
    assert np.median(strays([line(*WALLS)], read_strokes(printed["strokes"]))) < 8


def test_bad_input_is_named_and_nothing_is_lost(photo, tmp_path):
    before = photo.read_bytes()
    Image.new("RGB", (50, 50), "white").save(tmp_path / "blank.png")
    (tmp_path / "cut.png").write_bytes(before[:100])
    assert trace(photo, "--out", photo).exception.code == "cannot_write"
    assert trace(photo, "--out", tmp_path / "out.gif").exception.code == "unknown_format"
    assert trace(tmp_path / "missing.png").exception.code == "cannot_read"
    assert trace(tmp_path / "cut.png").exception.code == "bad_image"
    assert trace(tmp_path / "blank.png").exception.code == "nothing_to_trace"
    assert photo.read_bytes() == before
