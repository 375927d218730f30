import hashlib
import json
import tracemalloc
from collections import Counter

import made_up_sets
import numpy as np
import pytest
from made_up_sets import picture, shape_rows, write_rows
from PIL import Image

from emptyseat.data.dekalko.deck import PhotoDeck, built_in_deck, save_deck
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.guesser.sources import names_a_function
from emptyseat.training.evaluation.dekalko import GuesserOptions, evaluate_guessers
from emptyseat.training.evaluation.label_sets import label_set
from emptyseat.training.evaluation.results import to_json
from emptyseat.training.evaluation.runner import Run

GOOD, FIRST, NO_IDEA = (f"made_up_sets:{name}" for name in ("count_corners", "always_first", "no_idea"))


@pytest.fixture
def shapes(tmp_path):
    return write_rows(tmp_path / "shapes.ndjson", shape_rows(10))


def evaluate(data, *models, limit=None, seed=0, **options):
    return json.loads(
        to_json(evaluate_guessers([str(data)], Run(models, limit, seed), GuesserOptions(**options)))
    )


def test_the_figures_are_those_worked_out_by_hand(tmp_path):
    rows = shape_rows(10)
    rows += rows[-10:]  # circles, which come first in the alphabet, are now 20 of 50
    (result,) = evaluate(write_rows(tmp_path / "set.ndjson", rows), FIRST)["results"]
    assert (result["items"], result["accuracy"], result["top5"], result["mean_recall"]) == (50, 0.4, 1, 0.25)
    assert result["mrr"] == pytest.approx((20 + 10 / 2 + 10 / 3 + 10 / 4) / 50, abs=1e-6)
    assert result["ece"] == 0
    assert set(result["intervals"]) == {"accuracy", "top5", "mean_recall", "mrr", "ece", "latency_ms"}
    assert all(low <= result[name] <= high for name, (low, high) in result["intervals"].items())
    by_label = {row["label"]: row["accuracy"] for row in result["by_label"]}
    assert by_label == {"circle": 1, "hexagon": 0, "square": 0, "triangle": 0}
    assert {"truth": "square", "answer": "circle", "items": 10} in result["confusions"]


def test_a_model_that_knows_nothing_scores_chance(shapes):
    (result,) = evaluate(shapes, NO_IDEA, labels=[*made_up_sets.CORNERS, "cow", "dog", "egg", "fox"])[
        "results"
    ]
    assert (result["accuracy"], result["top5"]) == (0.25, 0.25)


def test_later_models_are_compared_with_the_first_on_the_same_items(shapes):
    found = evaluate(shapes, FIRST, GOOD, FIRST)
    better, same = found["comparisons"]
    assert found["results"][1]["ece"] == 0.3
    assert (better["model"], better["against"]) == (GOOD, FIRST)
    assert (better["won"], better["lost"], better["difference"]) == (30, 0, 0.75)
    assert better["p_value"] == pytest.approx(2 * 0.5**30)
    assert (same["difference"], same["p_value"]) == (0, 1)


def test_the_same_inputs_give_the_same_figures_and_the_seed_picks_the_sample(shapes):
    def run(seed):
        found = evaluate(shapes, FIRST, limit=12, seed=seed, curve_items=5)
        del found["results"][0]["latency_ms"], found["results"][0]["intervals"]["latency_ms"]
        return found

    first = run(1)
    assert first == run(1)
    assert first["results"] != run(2)["results"]
    assert (first["seed"], first["results"][0]["items"], len(first["data"]["labels"])) == (1, 12, 4)
    assert len(first["results"][0]["by_label"]) > 2, "the file is sorted: its first 12 rows have two labels"
    assert first["data"]["sha256"] == hashlib.sha256(shapes.read_bytes()).hexdigest()
    assert len(first["results"][0]["sha256"]) == 64
    assert {"python", "emptyseat", "numpy"} <= set(first["versions"])


def test_the_curve_shows_the_model_unfinished_drawings(shapes):
    (result,) = evaluate(shapes, GOOD, curve_items=25)["results"]
    assert [(point["share"], point["items"]) for point in result["curve"]] == [
        (n / 5, 25) for n in range(1, 6)
    ]
    assert result["curve"][0]["accuracy"] < 0.5
    assert result["curve"][-1]["accuracy"] == 1


def test_bad_rows_are_counted_once_and_are_in_no_figure(tmp_path):
    (tmp_path / "square").mkdir()
    picture(shape_rows(1)[1]["drawing"]).save(tmp_path / "square/drawn.png")
    Image.new("RGB", (50, 50), "white").save(tmp_path / "square/blank.png")
    (tmp_path / "square/broken.png").write_text("hello")
    write_rows(tmp_path / "more.ndjson", [*shape_rows(1), {"word": "cat"}])
    found = evaluate(tmp_path, FIRST)
    assert (found["results"][0]["items"], found["data"]["bad_rows"]) == (5, 3)
    named = {row["where"] for row in found["data"]["first_bad_rows"]}
    assert named == {"more.ndjson row 5", "square/blank.png", "square/broken.png"}
    assert found["warnings"] == ["Bad rows, left out of every figure: 3."]


def test_drawings_outside_the_given_labels_are_counted(shapes):
    found = evaluate(shapes, GOOD, labels=["Square", "circle", "cat"])
    assert (found["results"][0]["items"], found["data"]["left_out"]) == (20, 20)
    assert "hexagon, triangle" in found["warnings"][0]
    with pytest.raises(InputError, match="No drawing has one of --labels"):
        evaluate(shapes, GOOD, labels=["cat", "dog"])


@pytest.mark.parametrize("spelling", ["SQUARE", "square.", "ｓｑｕａｒｅ", " square\u200b"])
def test_a_stray_spelling_joins_its_label(tmp_path, spelling):
    rows = shape_rows(2)
    rows[2]["word"] = spelling
    found = evaluate(write_rows(tmp_path / "set.ndjson", rows), GOOD)
    assert (found["data"]["labels"], found["results"][0]["accuracy"]) == (sorted(made_up_sets.CORNERS), 1)


def test_one_label_alone_is_refused(tmp_path):
    with pytest.raises(InputError, match="--labels"):
        evaluate(write_rows(tmp_path / "set.ndjson", shape_rows(2)[:2]), GOOD)


def test_labels_are_translated_through_the_vocabulary():
    french = label_set(Counter(["cat", "Cat", "dog", "zorglub"]), "fr")
    assert french.texts == ["chat", "chien", "zorglub"]
    assert "zorglub" in french.warnings[0]
    assert label_set(Counter(["chat", "chien"]), "en").texts == ["cat", "dog"]
    assert "tie: chat" in label_set(Counter(["cat", "chat"]), "fr").warnings[0]


def test_a_deck_is_evaluated_on_plain_tracings_among_its_labels(tmp_path):
    deck = built_in_deck("photos")
    found = evaluate("photos", NO_IDEA, locale="fr")
    assert found["results"][0]["items"] == len(deck.cards)
    assert sorted(found["data"]["labels"]) == deck.labels("fr")
    save_deck(PhotoDeck("mine", deck.cards[::20]), tmp_path)
    assert evaluate(tmp_path, NO_IDEA)["results"][0]["items"] == len(deck.cards[::20])


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return [[1.0]]", r"shape \(1, 1\)"),
        ("return [[3.0] * len(labels) for _ in drawings]", "softmax"),
        ("return [[float('nan')] * len(labels) for _ in drawings]", "NaN"),
        ("return 'cat'", "one row a drawing"),
        ("return 1 / 0", r"ZeroDivisionError.*mine.py, line 2"),
    ],
)
def test_a_fault_of_the_users_model_is_named(shapes, tmp_path, monkeypatch, body, cause):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "mine.py").write_text(f"def rank(drawings, labels):\n    {body}\n")
    with pytest.raises(InputError, match=cause):
        evaluate(shapes, f"{tmp_path / 'mine.py'}:rank")


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        ("nowhere.at_all:rank", "No module"),
        ("made_up_sets:nothing", "no function"),
        ("nowhere", "not a model folder"),
    ],
)
def test_a_model_that_is_not_there_is_named(shapes, model, cause):
    with pytest.raises(InputError, match=cause):
        evaluate(shapes, model)


def test_an_open_clip_architecture_is_not_taken_for_a_module():
    assert (names_a_function("RN50:openai"), names_a_function("RN5:openai")) == (False, True)


def test_ten_times_the_data_takes_no_more_memory(tmp_path):
    padding = {"note": "x" * 3000}  # so that both files fill the sample that tells their encoding

    def peak(each):
        path = write_rows(tmp_path / f"{each}.ndjson", [row | padding for row in shape_rows(each)])
        tracemalloc.start()
        try:
            evaluate(path, FIRST, curve_items=20)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(2)  # imports and caches
    # Keeping the 3,600 more drawings would take over 1.5 MB.
    assert peak(1000) < peak(100) + 300_000


def test_a_model_cannot_spoil_the_drawings_of_the_next(shapes, monkeypatch):
    def vandal(drawings, labels):
        for drawing in drawings:
            drawing[0] = np.zeros((1, 2), np.float32)
        labels.reverse()
        return made_up_sets.no_idea(drawings, labels)

    monkeypatch.setattr(made_up_sets, "vandal", vandal, raising=False)
    assert evaluate(shapes, "made_up_sets:vandal", GOOD)["results"][1]["accuracy"] == 1
