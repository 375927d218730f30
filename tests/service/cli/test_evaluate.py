import json
from collections import Counter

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


def test_predictions_hold_each_items_ranks_and_probabilities(shapes, tmp_path):
    models = ["--model", POOR, "--model", GOOD]
    run("dekalko", shapes, *models, "--predictions", tmp_path / "p.jsonl", "--top", 2)
    lines = [json.loads(line) for line in (tmp_path / "p.jsonl").read_bytes().splitlines()]
    assert lines[0] == {
        "version": 1,
        "data": str(shapes),
        "where": "shapes.ndjson row 1",
        "model": POOR,
        "truth": "triangle",
        "answer": "circle",
        "right": False,
        "rank": 4,
        "probability": 0.1,
        "guesses": [{"label": "circle", "probability": 0.4}, {"label": "hexagon", "probability": 0.3}],
    }
    assert Counter((line["model"], line["right"]) for line in lines) == {
        (POOR, False): 15,
        (POOR, True): 5,
        (GOOD, True): 20,
    }


def test_predictions_of_pairs_go_alone_to_standard_output(tmp_path):
    pairs = write_rows(tmp_path / "p.jsonl", [{"a": a, "b": "1", "same": True} for a in ("2/2", "?")])
    ran = run("diego", pairs, "--model", "made_up_sets:same_text", "--predictions", "-")
    lines = [json.loads(line) for line in ran.stdout.splitlines()]
    assert [(line["a"], line["answer"], line["probability"]) for line in lines] == [
        ("2/2", "different", 0.2),
        ("?", None, None),
    ]


def test_a_run_that_fails_leaves_earlier_predictions_alone(shapes, tmp_path):
    (tmp_path / "p.jsonl").write_text("earlier")
    with pytest.raises(InputError, match="no file or folder"):
        run("dekalko", shapes, tmp_path / "missing", "--model", GOOD, "--predictions", tmp_path / "p.jsonl")
    assert (tmp_path / "p.jsonl").read_text() == "earlier"


def test_several_sets_give_each_ones_figures_and_their_mean(shapes, tmp_path):
    rows = [*shape_rows(5)[10:], {"word": "cat"}]  # hexagons and circles
    other = write_rows(tmp_path / "other.ndjson", rows)
    ran = run("dekalko", shapes, other, "--model", POOR, "--model", GOOD, "--json", "-", "--min", 0.4)
    found = json.loads(ran.stdout)
    assert [each["results"][0]["accuracy"] for each in found["evaluations"]] == [0.25, 0.5]
    assert [(each["accuracy"], each.get("difference")) for each in found["means"]] == [
        (0.375, None),
        (1, 0.625),
    ]
    assert ran.exit_code == 1 and ran.stderr.count("is under --min") == 1
    assert f"Bad row: {other}, other.ndjson row 11" in ran.stderr
    assert "+62.5 points" in ran.stderr
