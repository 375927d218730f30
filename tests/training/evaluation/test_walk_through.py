"""Runs the commands and the code of docs/evaluation.md as they are written there."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from made_up_sets import picture, shape_rows, write_rows
from servers import PATIENCE, running_server

from emptyseat.training.evaluation.dekalko import evaluate_guessers
from emptyseat.training.evaluation.diego import evaluate_checkers
from emptyseat.training.evaluation.runner import Run

PAGE = Path(__file__).parents[3] / "docs/evaluation.md"


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.live
@pytest.mark.timeout(900)
def test_evaluate_fine_tune_compare_and_serve(tmp_path):
    write_rows(tmp_path / "drawings/train/shapes.ndjson", shape_rows(8, seed=1))
    for row in shape_rows(1, seed=3):
        (tmp_path / "drawings/train" / row["word"]).mkdir()
        picture(row["drawing"]).save(tmp_path / "drawings/train" / row["word"] / "scan.png")
    write_rows(tmp_path / "drawings/test/shapes.ndjson", shape_rows(2, seed=2))
    variables = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}", "STEPS": "2"}
    *steps, serve = blocks("sh")
    for step in steps:
        ran = subprocess.run(
            ["sh", "-ec", step], cwd=tmp_path, env=os.environ | variables, capture_output=True, text=True
        )
        assert ran.returncode == 0, ran.stderr

    assert (tmp_path / "before.html").is_file()
    compared = json.loads((tmp_path / "compared.json").read_bytes())
    shipped, mine = compared["results"]
    assert (shipped["items"], mine["items"], len(compared["comparisons"])) == (8, 8, 1)
    assert shipped["sha256"] != mine["sha256"]

    with running_server(tmp_path, command=["sh", "-c", f"exec {serve.strip()}"], env=variables) as server:
        body = {"strokes": shape_rows(1)[0]["drawing"], "labels": ["triangle", "circle"]}
        answer = httpx.post(f"{server.url}/v1/dekalko/guess", json=body, timeout=PATIENCE, trust_env=False)
    assert answer.json()["model"] == f"my-guesser-{mine['sha256'][:8]}"

    (on_its_own_data,) = evaluate_guessers(
        [str(tmp_path / "drawings/train")], Run([str(tmp_path / "my-guesser")])
    )
    assert on_its_own_data.results[0].trained_on == 32 + 4
    assert "training data" in on_its_own_data.warnings[0]


def test_the_example_functions_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "mine.py").write_text(*blocks("python"))
    write_rows(tmp_path / "shapes.ndjson", shape_rows(1))
    pairs = write_rows(tmp_path / "pairs.jsonl", [{"a": "1", "b": b, "same": True} for b in ("1", "2/2")])
    assert evaluate_guessers(["shapes.ndjson"], Run(["mine.py:rank"]))[0].results[0].right == 1
    assert evaluate_checkers([pairs], Run(["mine.py:check"]))[0].results[0].right == 1
