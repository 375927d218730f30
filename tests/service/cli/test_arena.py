import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from emptyseat.engine.errors import InputError
from emptyseat.service.cli.main import app

MANUAL = Path(__file__).parents[3] / "docs" / "arena.md"


def arena(*arguments):
    result = CliRunner().invoke(app, ["arena", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def diego(*arguments):
    return arena("diego", *arguments, "--games", 2, "--jobs", 1)


def test_figures_and_logs_agree(tmp_path):
    figures, logs = tmp_path / "figures.json", tmp_path / "new" / "games.jsonl"
    for _ in range(2):
        table = diego("greedy", "random", "--json", figures, "--logs", logs).stdout
    assert re.search(r"greedy +2 +100\.0 % \(34\.2 to 100\.0\)", table)
    report = json.loads(figures.read_text())
    results = report["results"]
    assert (report["seed"], report["settings"]["deck"], report["settings"]["locale"]) == (
        0,
        "generated",
        "fr",
    )
    games = [line.split("\t")[2].split() for line in arena("replay", logs, "--scores").stdout.splitlines()]
    assert len(games) == 2
    assert sum(max(map(int, scores)) for scores in games) / 2 == results[0]["mean_score"]


def test_the_manuals_own_bot_plays(tmp_path):
    (tmp_path / "mine.py").write_text(re.search(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1])
    report = json.loads(diego(f"{tmp_path}/mine.py:FirstPair", "random", "--json", "-").stdout)
    assert [(result["bot"][-9:], result["faults"]) for result in report["results"]] == [
        ("FirstPair", 0),
        ("random", 0),
    ]


def test_a_noisy_failing_bot_leaves_the_json_and_the_terminal_whole(tmp_path):
    (tmp_path / "noisy.py").write_text(
        "class Noisy:\n"
        "    def __init__(self, seating): print('hello')\n"
        "    def decide(self, view): raise ValueError('[red]\\x1b[2J')\n"
    )
    result = diego(f"{tmp_path}/noisy.py:Noisy", "greedy", "--json", "-")
    assert json.loads(result.stdout)["results"][1]["faults"] > 0
    assert r"ValueError: [red]\x1b[2J" in result.stderr


def test_a_spreadsheet_deck_is_played(tmp_path):
    rows = [";".join(f"{value * k}/{k}" for k in range(41, 49)) for value in (1, 2, 3)]
    (tmp_path / "deck.csv").write_text("\n".join(rows))
    diego("greedy", "--deck", tmp_path / "deck.csv", "--logs", tmp_path / "games.jsonl")
    game = json.loads((tmp_path / "games.jsonl").read_text(encoding="utf-8").splitlines()[0])
    assert len(game["setup"]["cards"]) == 24


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["expert"], "Choose from easy"),
        (["no_such_module:bot"], "no_such_module"),
        (["builtins:str"], "decide"),
        (["greedy", "--players", 5], "2 to 4 players"),
        (["greedy", "--deck", "photos"], "not a deck of Diego"),
    ],
)
def test_bad_input_names_its_cause_and_keeps_earlier_logs(arguments, named, tmp_path):
    logs = tmp_path / "games.jsonl"
    logs.write_text("earlier")
    with pytest.raises(InputError, match=named):
        diego(*arguments, "--logs", logs)
    assert logs.read_text() == "earlier"


@pytest.mark.parametrize(
    ("content", "named"), [(b"\n", "no game"), (b"\n{}", "line 2"), (b"\x80", "not a game log")]
)
def test_a_bad_log_file_is_refused(content, named, tmp_path):
    (tmp_path / "games.jsonl").write_bytes(content)
    with pytest.raises(InputError, match=named):
        arena("replay", tmp_path / "games.jsonl")


def test_a_regional_locale_counts_as_its_language():
    assert json.loads(diego("easy", "--locale", "en-GB", "--json", "-").stdout)["settings"]["locale"] == "en"
    refused = CliRunner().invoke(app, ["arena", "diego", "--locale", "de-BE"])
    assert refused.exit_code == 2 and "en or fr" in refused.output


@pytest.fixture(scope="module")
def two_games(tmp_path_factory):
    logs = tmp_path_factory.mktemp("logs") / "games.jsonl"
    diego("greedy", "random", "--logs", logs)
    return logs


@pytest.mark.parametrize(
    "save",
    [
        lambda games: "\n".join(json.dumps(game, indent=2) for game in games).encode(),
        lambda games: json.dumps(games, indent=0, ensure_ascii=False).encode("utf-16"),
        lambda games: json.dumps(games).encode("utf-8-sig"),
        lambda games: f"{json.dumps(games[0])}\r\n\r\n{json.dumps(games[1], indent=1)}".encode(),
    ],
)
def test_a_log_is_told_alike_in_any_layout(two_games, tmp_path, save):
    (tmp_path / "games.json").write_bytes(save([*map(json.loads, two_games.read_bytes().splitlines())]))
    told = arena("replay", tmp_path / "games.json").stdout
    assert told == arena("replay", two_games).stdout
    assert told.count("greedy wins.") == 2


def test_one_game_is_told_by_its_number(two_games):
    assert re.findall("^Game .", arena("replay", two_games, "--game", 2).stdout, re.MULTILINE) == ["Game 2"]
    with pytest.raises(InputError, match="ends at game 2"):
        arena("replay", two_games, "--game", 3)


def test_a_name_in_a_log_stays_text(two_games, tmp_path):
    game = json.loads(two_games.read_bytes().splitlines()[0]) | {"names": ["\x1b[2J", "Zoé"]}
    (tmp_path / "game.json").write_text(json.dumps(game))
    assert r"Diego: \x1b[2J, Zoé" in arena("replay", tmp_path / "game.json").stdout
