import json

import made_up_sets
import pytest
from made_up_sets import shape_rows, write_rows
from typer.testing import CliRunner

from emptyseat.engine.errors import InputError
from emptyseat.service.cli.main import app

GOOD, POOR = "made_up_sets:count_corners", "made_up_sets:always_first"


@pytest.fixture
def shapes(tmp_path):
    return write_rows(tmp_path / "shapes.ndjson", shape_rows(5))


def run(*arguments):
    return CliRunner().invoke(app, ["eval", *map(str, arguments)], catch_exceptions=False)


def test_the_table_the_json_and_the_report_agree(shapes, tmp_path):
    outputs = ["--json", tmp_path / "new/figures.json", "--report", tmp_path / "report.html"]
    ran = run("dekalko", shapes, "--model", POOR, "--model", GOOD, *outputs)
    assert ran.exit_code == 0
    results = json.loads((tmp_path / "new/figures.json").read_bytes())["results"]
    assert [(each["model"], each["items"], each["accuracy"]) for each in results] == [
        (POOR, 20, 0.25),
        (GOOD, 20, 1),
    ]
    for shown in (ran.stdout, (tmp_path / "report.html").read_text(encoding="utf-8")):
        assert "11.2 to 46.9" in shown
        assert f"{GOOD} is better than {POOR}: +75.0 points" in shown


@pytest.mark.parametrize(("floor", "code"), [("0.25", 0), ("25 %", 0), ("0,26", 1), ("62", 2), ("nan", 2)])
def test_min_holds_every_model_to_a_floor(shapes, tmp_path, floor, code):
    ran = run(
        "dekalko", shapes, "--model", GOOD, "--model", POOR, "--min", floor, "--json", tmp_path / "f.json"
    )
    assert ran.exit_code == code
    assert (f"{POOR} is under --min" in ran.stderr) == (code == 1)
    assert (tmp_path / "f.json").exists() == (code != 2)


def test_the_referee_is_held_to_min_only_when_it_is_named(tmp_path):
    pairs = write_rows(tmp_path / "p.jsonl", [{"a": "1/2", "b": "1/3", "same": True}])
    assert "referee is under" not in run("diego", pairs, "--min", "1").stderr
    assert "referee is under" in run("diego", pairs, "--min", "1", "--model", "referee").stderr


def test_json_on_standard_output_is_alone_there(shapes, monkeypatch):
    def chatty(drawings, labels):
        print("thinking")
        return made_up_sets.no_idea(drawings, labels)

    monkeypatch.setattr(made_up_sets, "chatty", chatty, raising=False)
    ran = run("dekalko", shapes, "--model", "made_up_sets:chatty", "--json", "-")
    assert json.loads(ran.stdout)["results"][0]["accuracy"] == 0.25


def test_text_from_the_data_stays_text_in_the_terminal(tmp_path):
    rows = [{"a": "1", "b": "2", "same": True, "kind": kind} for kind in ("[/bold]", "\x1b[2J")]
    pairs = write_rows(tmp_path / "p.jsonl", [*rows, {"a": "1", "b": "2", "same": "\x1b[31m[/red]"}])
    ran = run("diego", pairs, "--model", "referee")
    assert "[/bold]" in ran.stdout
    assert "Bad row: row 3" in ran.stderr
    assert "\x1b[2J" not in ran.stdout
    assert "\x1b[31m" not in ran.stderr


def test_the_data_is_never_overwritten(shapes):
    before = shapes.read_bytes()
    with pytest.raises(InputError, match="overwritten"):
        run("dekalko", shapes, "--model", GOOD, "--json", shapes)
    assert shapes.read_bytes() == before
