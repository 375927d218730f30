import json
import shutil

import numpy as np
import pytest
from made_up_sets import CORNERS, picture, shape_rows, write_rows
from tiny_clips import tiny_siglip

from emptyseat.data.dekalko.model_folder import CONFIG
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.drawing import read_strokes
from emptyseat.models.dekalko.guesser.guesser import Guesser, load_guesser
from emptyseat.training.evaluation import clip_model
from emptyseat.training.evaluation.clip_model import ClipModel, ClipOptions
from emptyseat.training.evaluation.dekalko import GuesserOptions, evaluate_guessers
from emptyseat.training.evaluation.results import to_json
from emptyseat.training.evaluation.runner import Run
from emptyseat.training.evaluation.vector_cache import VectorCache

LABELS = list(CORNERS)
DRAWINGS = [*(read_strokes(row["drawing"]) for row in shape_rows(1)), picture(shape_rows(1)[0]["drawing"])]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "emptyseat.training.evaluation.vector_cache.cache_folder", lambda name: tmp_path / name
    )
    return tmp_path / "evaluation"


@pytest.fixture
def embedded(monkeypatch):
    drawings, embed = [], Guesser.embed
    monkeypatch.setattr(Guesser, "embed", lambda self, some: drawings.extend(some) or embed(self, some))
    return drawings


def probabilities(labels=LABELS, name="shipped", **options):
    model = ClipModel(name, ClipOptions(**{"device": "cpu"} | options))
    return model.probabilities(DRAWINGS, labels, cached=True)


def test_a_second_run_with_other_labels_embeds_no_drawing_and_gives_the_guessers_figures(cache, embedded):
    probabilities()
    embedded.clear()
    again = probabilities(["cat", "square"])
    assert len(embedded) == 1  # the probe
    assert again == pytest.approx(load_guesser("shipped").probabilities(DRAWINGS, ["cat", "square"]))


def test_latency_is_never_that_of_the_cache(cache, embedded, tmp_path):
    shapes = [str(write_rows(tmp_path / "shapes.ndjson", shape_rows(2)))]
    options = GuesserOptions(clip=ClipOptions(device="cpu"))
    evaluate_guessers(shapes, Run(["shipped"]), options)
    embedded.clear()
    evaluate_guessers(shapes, Run(["shipped"]), options)
    assert len(embedded) == 1 + 8


def test_the_cache_can_be_turned_off(cache):
    probabilities(cache=False, prompts=("a {}",))
    assert not cache.exists()


def test_vectors_are_kept_by_model_and_a_damaged_cache_is_made_again(cache):
    def vectors(model, value):
        return (
            VectorCache(model)
            .vectors("aba", str.encode, lambda new: np.full((len(new), 1), value, "f"))
            .sum()
        )

    assert [vectors(b"one", 1), vectors(b"one", 2), vectors(b"two", 2)] == [3, 3, 6]
    for file in cache.iterdir():
        file.write_bytes(b"damaged" * 100)
    assert [vectors(b"one", 4), vectors(b"one", 5)] == [12, 12]
    shutil.rmtree(cache)
    cache.write_text("not a folder")
    assert vectors(b"one", 7) == 21


def test_prompts_change_the_ranking_and_the_models_own_prompt_does_not(cache):
    assert probabilities(prompts=("{}",)) == pytest.approx(probabilities(), abs=1e-3)
    one, other, both = (probabilities(prompts=each) for each in (("{} cat",), ("{}",), ("{} cat", "{}")))
    assert min(np.abs(a - b).max() for a, b in ((one, other), (one, both), (other, both))) > 0.01


@pytest.mark.parametrize(("prompt", "cause"), [("a sketch", "has no {}"), ("very " * 20 + "{}", "Shorten")])
def test_a_prompt_that_would_lose_the_label_is_refused(cache, prompt, cause):
    with pytest.raises(InputError, match=cause):
        probabilities(prompts=(prompt,))


def test_someone_elses_checkpoint_takes_prompts_and_its_config_is_part_of_the_cache_key(cache, tmp_path):
    folder = tiny_siglip(tmp_path / "theirs")
    short = probabilities(["cat", "dog"], str(folder), prompts=("a {}",))
    assert short != pytest.approx(probabilities(["cat", "dog"], str(folder), prompts=("{}",)))
    with pytest.raises(InputError, match="Shorten"):
        probabilities(name=str(folder), prompts=("very " * 20 + "{}",))

    assert probabilities(name=str(folder)) == pytest.approx(
        load_guesser(folder).probabilities(DRAWINGS, LABELS), abs=1e-4
    )
    config = json.loads((folder / CONFIG).read_text()) | {"preprocess_cfg": {"mean": [0.9] * 3}}
    (folder / CONFIG).write_text(json.dumps(config))
    assert probabilities(name=str(folder)) == pytest.approx(
        load_guesser(folder).probabilities(DRAWINGS, LABELS), abs=1e-4
    )
    assert len(list(cache.iterdir())) == 2


def test_the_json_records_prompts_and_the_device(cache, tmp_path):
    def run(*prompts):
        shapes = [str(write_rows(tmp_path / "shapes.ndjson", shape_rows(1)))]
        options = GuesserOptions(clip=ClipOptions(prompts, "cpu"))
        found = json.loads(to_json(evaluate_guessers(shapes, Run(["shipped"]), options)))
        return found["results"][0]["prompts"], found["results"][0]["device"], len(found["warnings"])

    assert (run(), run("a {}", "the {}")) == ((["{}"], "cpu", 0), (["a {}", "the {}"], "cpu", 1))


def test_a_gpu_is_chosen_when_torch_sees_one(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: name)
    for available, device in ((True, "cuda"), (False, "cpu")):
        monkeypatch.setattr("torch.cuda.is_available", lambda available=available: available)
        assert clip_model._best_device() == device


def test_a_torch_device_takes_whole_batches_and_gives_the_same_figures(cache, embedded):
    through_torch = probabilities(device="cpu:0")  # any name but `cpu` takes a GPU's way
    assert len(embedded) == 1  # the probe
    assert through_torch == pytest.approx(probabilities(), abs=1e-3)
    with pytest.raises(InputError, match="Cannot use the device abacus"):
        probabilities(device="abacus")
