import json
import shutil

import made_up_sets
import pytest
from made_up_sets import write_rows

from emptyseat.data.diego.checker_folder import BUILT_IN
from emptyseat.engine.errors import InputError
from emptyseat.training.diego.baselines import BASELINES
from emptyseat.training.evaluation.diego import evaluate_checkers
from emptyseat.training.evaluation.results import to_json
from emptyseat.training.evaluation.runner import Run

PAIRS = [
    ("7/4", "7/4", True, "plain"),
    ("7/4", "1,75", True, "plain"),
    ("2/5", "2,5", False, "plain"),
    ("1/2", "1/3", True, "mislabelled"),
    ("8^8^8^8?", "1", False, "huge"),
    ("9" * 5000, "1", False, "huge"),
]


@pytest.fixture
def pairs(tmp_path):
    return write_rows(
        tmp_path / "p.jsonl", [dict(zip(("a", "b", "same", "kind"), row, strict=True)) for row in PAIRS]
    )


def results(path, *models):
    return json.loads(to_json(evaluate_checkers([path], Run(models))))["results"]


def test_by_default_the_checker_comes_first_and_then_the_referee(pairs):
    checker, referee = results(pairs)
    assert (checker["model"], checker["items"], referee["model"]) == ("shipped", 6, "referee")
    assert (referee["read"], referee["wrong"], referee["accuracy"]) == (4, 1, 0.5)
    assert {row["kind"]: row["accuracy"] for row in referee["by_kind"]} == {
        "plain": 1,
        "mislabelled": 0,
        "huge": 0,
    }
    worst = referee["mistakes"][0]
    assert (worst["where"], worst["cards"], worst["readings"]) == ("row 4", ["1/2", "1/3"], ["1/2", "1/3"])


def test_a_function_gives_a_probability_or_refuses(pairs):
    (result,) = results(pairs, "made_up_sets:same_text")
    assert (result["read"], result["right"], result["wrong"]) == (5, 3, 2)
    assert result["mean_recall"] == pytest.approx((1 / 3 + 2 / 3) / 2)
    assert result["ece"] == pytest.approx((0.1 + 4 * 0.3) / 5)


@pytest.mark.parametrize("answer", [2, float("nan"), "yes", [0.5, 0.5]])
def test_a_function_that_gives_anything_else_is_refused(pairs, monkeypatch, answer):
    monkeypatch.setattr(made_up_sets, "odd", lambda a, b, locale: answer, raising=False)
    with pytest.raises(InputError, match="must return a probability"):
        results(pairs, "made_up_sets:odd")


def test_a_baseline_goes_by_its_name(pairs, monkeypatch):
    monkeypatch.setitem(BASELINES, "direct", lambda: made_up_sets.same_text)
    named, imported = results(pairs, "direct", "made_up_sets:same_text")
    assert (named["model"], named["by_kind"], len(named["sha256"])) == ("direct", imported["by_kind"], 64)


def test_a_copy_of_a_checker_has_its_hash_and_its_figures(pairs, tmp_path):
    shipped, copy = results(pairs, "shipped", str(shutil.copytree(BUILT_IN, tmp_path / "mine")))
    assert (copy["sha256"], copy["by_kind"]) == (shipped["sha256"], shipped["by_kind"])


def test_a_file_of_bad_rows_names_the_first(tmp_path):
    (tmp_path / "p.csv").write_text("a,b,same\n1,1,perhaps\n")
    with pytest.raises(InputError, match=r"no pairs.*row 2"):
        results(tmp_path / "p.csv")
