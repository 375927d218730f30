import json

import numpy as np
import pytest
from made_up_sets import picture, shape_rows, write_rows

from emptyseat.engine.errors import InputError
from emptyseat.training.evaluation import intervals
from emptyseat.training.evaluation.clusters import Clusters
from emptyseat.training.evaluation.dekalko import GuesserOptions, evaluate_guessers
from emptyseat.training.evaluation.diego import evaluate_checkers
from emptyseat.training.evaluation.results import to_json
from emptyseat.training.evaluation.runner import Run

GOOD, FIRST = "made_up_sets:count_corners", "made_up_sets:always_first"


def clusters_of(**ways):
    clusters = Clusters(ways)
    for names in zip(*ways.values(), strict=True):
        clusters.add(dict(zip(ways, map(str, names), strict=True)))
    return clusters


@pytest.mark.parametrize(("photos", "hands"), [(40, 200), (40, 8), (200, 10)])
def test_intervals_cover_the_truth_where_plain_ones_do_not(photos, hands):
    rng = np.random.default_rng(0)
    photo, hand = np.arange(200) * photos // 200, np.arange(200) % hands
    clusters = clusters_of(photo=photo, hand=hand)
    plain = allowing = false_findings = 0
    for _ in range(400):
        rights, others = rng.normal(size=(2, photos))[:, photo] + rng.normal(size=(2, hands))[:, hand] > 0
        effect = clusters.design_effect(rights).among()
        narrow, wide = (intervals.proportion(rights.sum(), 200, each) for each in (1, effect))
        plain += narrow.low <= 0.5 <= narrow.high
        allowing += wide.low <= 0.5 <= wide.high
        effect = clusters.design_effect(rights.astype(int) - others).among()
        false_findings += (
            intervals.mcnemar((rights > others).sum() / effect, (rights < others).sum() / effect) < 0.05
        )
    assert plain / 400 < 0.85
    assert 0.93 <= allowing / 400 <= 0.995
    assert false_findings / 400 <= 0.06


def test_a_group_with_one_item_from_each_hand_is_not_widened():
    effect = clusters_of(hand="aabbccdd").design_effect([1, 1, 0, 0, 1, 1, 0, 0])
    assert effect.among([0, 2, 4, 6]) == 1 < effect.among()


def evaluate(data, **options):
    return json.loads(to_json(evaluate_guessers([str(data)], Run([FIRST, GOOD]), GuesserOptions(**options))))


def test_copies_of_a_drawing_count_as_one_when_their_rows_name_the_photo(tmp_path):
    rows = [row | {"photo": number} for number, row in enumerate(shape_rows(15))]
    once, copied = (evaluate(write_rows(tmp_path / f"{n}.ndjson", rows * n), curve_items=240) for n in (1, 4))
    assert (once["data"]["clusters"], copied["data"]["clusters"]) == ({}, {"photo": 60})
    assert copied["results"][0]["design_effect"] == pytest.approx(4, rel=0.05)

    def reaches(found):
        first = found["results"][0]
        ends = [first["intervals"][name] for name in ("accuracy", "mean_recall", "mrr")]
        ends += [first[part][0]["intervals"]["accuracy"] for part in ("by_label", "reliability", "curve")]
        return np.array([*ends, found["comparisons"][0]["intervals"]["difference"]])

    assert reaches(copied) == pytest.approx(reaches(once), abs=0.01)


@pytest.mark.parametrize(
    ("names", "options", "clusters"),
    [
        (["n01_7-1", "n01_7-2", "n01_9-1"], {}, {"photo": 4}),
        (["n01_7-1", "n01_7-2", "n01_9-1"], {"photo": ""}, {}),
        (["scan-1", "scan-2", "scan-3"], {}, {}),
        (["ana_1", "ana_2", "bo_1"], {"hand": r"/(\w+)_"}, {"hand": 2}),
    ],
)
def test_the_names_of_pictures_tell_the_photo_or_the_hand(tmp_path, names, options, clusters):
    for row in shape_rows(1)[:2]:
        (tmp_path / row["word"]).mkdir()
        for name in names:
            picture(row["drawing"]).save(tmp_path / row["word"] / f"{name}.png")
    (found,) = evaluate_guessers([str(tmp_path)], Run([FIRST]), GuesserOptions(**options))
    assert found.data.clusters == clusters


def test_a_pattern_that_is_wrong_or_finds_nothing_is_named(tmp_path):
    shapes = write_rows(tmp_path / "shapes.ndjson", shape_rows(1))
    assert evaluate(shapes, hand="ana")["warnings"] == ["--hand is found in no file's name."]
    with pytest.raises(InputError, match="--photo is not a regular expression"):
        evaluate(shapes, photo="(")


def test_pairs_share_their_authors_hand(tmp_path):
    rows = [{"a": "1", "b": str(n % 2), "same": True, "auteur": "abcd"[n % 4]} for n in range(40)]
    (found,) = evaluate_checkers([write_rows(tmp_path / "p.jsonl", rows)], Run(["referee"]))
    assert found.data.clusters == {"hand": 4}
    assert found.results[0].design_effect > 10
