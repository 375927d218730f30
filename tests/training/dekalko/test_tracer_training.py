import json

import numpy as np
import onnxruntime
import pytest
from traced_things import box, house, in_a_garden, line, strays

from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.drawing import to_layout
from emptyseat.models.dekalko.tracer.hand import shaky
from emptyseat.training.dekalko import subject_finder
from emptyseat.training.dekalko.baselines import hog
from emptyseat.training.dekalko.datasets.masked_photos import masked_photos
from emptyseat.training.dekalko.fit_baselines import fit_baseline
from emptyseat.training.dekalko.simulation.careless_hand import careless_hand
from emptyseat.training.dekalko.stroke_judge import fitted_judge, simulated_cases

SHAPES = {"square": [box(0, 0, 400, 400)], "triangle": [line((0, 400), (200, 0), (400, 400), (0, 400))]}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, cut_out = tmp_path_factory.mktemp("photos"), house().reduce(2)
    for label in "abcdefgh":
        (folder / label).mkdir()
        in_a_garden(cut_out).save(folder / label / "1.jpg")
        cut_out.getchannel("A").save(folder / label / "1.mask.png")
    return folder


def test_no_label_is_in_two_splits(folder):
    labels = [
        [photo.label for photo in masked_photos(folder, split)] for split in ("train", "validation", "test")
    ]
    assert labels == [list("abcefg"), ["h"], ["d"]]


def test_a_folder_with_no_masks_is_refused(tmp_path):
    with pytest.raises(InputError, match="mask"):
        masked_photos(tmp_path, "train")


@pytest.mark.filterwarnings("ignore")  # the ONNX exporter's
def test_training_writes_a_small_network_that_runs(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(subject_finder, "BATCH", 2)
    subject_finder.train_subject_finder(folder, tmp_path / "finder.onnx", steps=1, pretrained=False)
    weights = (tmp_path / "finder.onnx").read_bytes()
    (logits,) = onnxruntime.InferenceSession(weights).run(
        None, {"rgb": np.zeros((1, 3, 160, 160), np.float32)}
    )
    assert len(weights) < 3_000_000 and logits.shape == (1, 1, 80, 80) and np.isfinite(logits).all()


def test_a_fitted_judge_suspects_added_strokes_more(folder):
    cases = simulated_cases(masked_photos(folder, "train"), np.random.default_rng(0))
    evidence, added = (np.concatenate(part) for part in zip(*cases, strict=True))
    suspicion = fitted_judge(cases, cases).suspicion(evidence)
    assert np.median(suspicion[added]) > np.quantile(suspicion[~added], 0.9)


def test_the_careless_hand_breaks_a_line_up_but_stays_near_it():
    drawn = careless_hand(SHAPES["square"], np.random.default_rng(0))
    assert len(drawn) > 2 and 1 < strays(drawn, SHAPES["square"]).mean() < 8
    assert np.median(strays(SHAPES["square"], drawn)) < 8


def test_a_baseline_names_what_it_was_fitted_on_in_either_language(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("EMPTYSEAT_CACHE", str(tmp_path))
    rng = np.random.default_rng(0)
    drawings = [careless_hand(strokes, rng) for strokes in SHAPES.values()]
    with pytest.raises(InputError, match="not fitted"):
        hog(drawings, list(SHAPES))

    rows = [{"word": name, "drawing": to_layout(shaky(SHAPES[name], rng))} for name in list(SHAPES) * 6]
    (tmp_path / "doodles.ndjson").write_text("\n".join(map(json.dumps, rows)))
    fit_baseline("hog", tmp_path / "doodles.ndjson", [folder])
    probabilities = hog(drawings, ["boat", "triangle", "carré"])
    assert probabilities.argmax(axis=1).tolist() == [2, 1] and not probabilities[:, 0].any()
    np.testing.assert_allclose(probabilities.sum(axis=1), 1, rtol=1e-5)
