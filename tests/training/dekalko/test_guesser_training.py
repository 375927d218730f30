import json
from dataclasses import replace
from functools import partial

import numpy as np
import open_clip
import pytest
import torch
from doodles import DOODLES, drawn
from made_up_sets import shape_rows, write_rows
from PIL import Image
from safetensors.numpy import load_file
from tiny_clips import tiny_large, tiny_siglip

from emptyseat.data.dekalko.deck import built_in_deck
from emptyseat.data.dekalko.model_folder import ADAPTER, WEIGHTS, read_metadata
from emptyseat.data.dekalko.seen import was_trained_on
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.drawing import to_layout
from emptyseat.models.dekalko.guesser.guesser import load_guesser
from emptyseat.models.dekalko.raster import lines_on_white
from emptyseat.models.dekalko.tracer.contours import Contours, card_contours
from emptyseat.training.dekalko.datasets.deduplication import without_deck_copies
from emptyseat.training.dekalko.datasets.examples import Doodle, Examples
from emptyseat.training.dekalko.datasets.traced import Traced, traced_pictures
from emptyseat.training.dekalko.guesser import blend, loop
from emptyseat.training.dekalko.guesser import run as running
from emptyseat.training.dekalko.guesser.loop import UNFINISHED, Schedule, Training
from emptyseat.training.dekalko.guesser.run import Run, train
from emptyseat.training.dekalko.guesser.sketch_clip import captions, text_tower
from emptyseat.training.dekalko.guesser.sketch_clip.muon import Muon

NEW_NAMES = {"zorglub": DOODLES["fish"], "plimsol": DOODLES["house"]}


def small_run(folder, out, steps=4, start="shipped", rate=0.002, **more):
    rows = [{"word": name, "drawing": to_layout(strokes)} for name, strokes in NEW_NAMES.items()]
    data = write_rows(folder / "mine.ndjson", rows)
    return Run(data, folder / out, Schedule(1, steps, rate, batch=8, seed=0), str(start), **more)


def names_given(guesser):
    return guesser.probabilities(list(NEW_NAMES.values()), list(NEW_NAMES)).argmax(axis=1).tolist()


@pytest.fixture(scope="module")
def tuned(tmp_path_factory):
    run = small_run(tmp_path_factory.mktemp("tuned"), "model")
    train(run)
    return run


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    return tiny_siglip(tmp_path_factory.mktemp("clips") / "base")


@pytest.fixture
def with_the_tower(monkeypatch):
    monkeypatch.setattr(running, "_LABELS_FOR_A_TOWER", 0)


@pytest.fixture
def photos(tmp_path):
    (tmp_path / "photos/fish").mkdir(parents=True)
    Image.new("RGB", (99, 99), "teal").save(tmp_path / "photos/fish/1.jpg")
    Image.new("L", (50, 20), 255).crop((-20, -40, 79, 59)).save(tmp_path / "photos/fish/1.mask.png")
    return tmp_path / "photos"


def test_a_few_labels_are_learnt_and_the_others_stay_as_they_were(tuned):
    guesser, before = load_guesser(tuned.out), load_guesser("shipped")
    assert names_given(guesser) == [0, 1]
    others = ["lion", "vélo", "tree", "sailboat"]
    drawings = [DOODLES["bicycle"], DOODLES["sailboat"]]
    assert (guesser.probabilities(drawings, others) == before.probabilities(drawings, others)).all()
    assert guesser.probabilities(drawings, [*others, *NEW_NAMES]).argmax(axis=1).tolist() == [1, 3]


def test_plain_open_clip_loads_the_folder(tuned):
    model, preprocess = open_clip.create_model_from_pretrained(f"local-dir:{tuned.out}")
    tokens = open_clip.get_tokenizer(f"local-dir:{tuned.out}")(["lion", "bicycle", "tree"])
    picture = preprocess(drawn(DOODLES["bicycle"], pen=4))[None]
    assert model.eval().get_logits(picture, tokens)[0].argmax() == 1


def test_the_folder_records_its_training(tuned):
    assert read_metadata(tuned.out).training[-1]["drawings"] == 2
    assert was_trained_on(to_layout(DOODLES["fish"]), tuned.out)
    assert not was_trained_on(shape_rows(1)[0]["drawing"], tuned.out)


def test_a_model_is_never_overwritten(tuned):
    with pytest.raises(InputError, match="already holds a model"):
        train(tuned)


def test_any_checkpoint_learns_a_few_labels(base, tmp_path):
    train(small_run(tmp_path, "model", start=base))
    guesser = load_guesser(tmp_path / "model")
    assert sorted(guesser.tuned_labels) == sorted(NEW_NAMES)
    assert names_given(guesser) == [0, 1]


def test_any_checkpoint_gets_a_small_adapter(base, tmp_path, photos, with_the_tower):
    validation = tmp_path / "mine.ndjson"
    train(small_run(tmp_path, "model", 60, base, rate=0.02, pictures=(photos,), validation=validation))
    assert not (tmp_path / "model" / WEIGHTS).exists()
    rows = load_guesser(tmp_path / "model").probabilities(list(NEW_NAMES.values()), list(NEW_NAMES))
    assert rows.diagonal().min() > 0.6


def test_an_adapter_keeps_what_the_one_before_it_held(base, tmp_path, with_the_tower):
    first = tiny_large(tmp_path / "first", base)
    train(small_run(tmp_path, "second", start=first))
    before, after = (load_file(tmp_path / name / ADAPTER) for name in ("first", "second"))
    for name, tensor in before.items():
        np.testing.assert_allclose(after[name], tensor, atol=0.01, err_msg=name)


@pytest.mark.parametrize("weights", [WEIGHTS, ADAPTER])
def test_a_killed_run_resumes_to_the_same_weights(weights, base, tmp_path, monkeypatch, with_the_tower):
    run = partial(small_run, tmp_path, start=base if weights == ADAPTER else "shipped")
    monkeypatch.setattr(loop, "_SECONDS_BETWEEN_CHECKPOINTS", 0)
    monkeypatch.setattr("emptyseat.training.dekalko.guesser.sketch_clip.train._train_texts", lambda *_: None)
    train(run("whole"))
    update, steps = Training._update, []

    def dies_once(training):
        steps.append(training.step)
        if len(steps) == 3:
            raise KeyboardInterrupt
        update(training)

    monkeypatch.setattr(Training, "_update", dies_once)
    with pytest.raises(KeyboardInterrupt):
        train(run("model"))
    with pytest.raises(InputError, match="other data or settings"):
        train(run("model", steps=5))
    train(run("model"))
    assert steps == [0, 1, 2, 2, 3]
    assert not (tmp_path / "model" / UNFINISHED).exists()
    resumed, whole = (load_file(tmp_path / folder / weights) for folder in ("model", "whole"))
    for name in whole:
        np.testing.assert_allclose(resumed[name], whole[name], rtol=0.002, atol=1e-5, err_msg=name)


def test_a_sketch_clip_learns_in_both_towers(tmp_path, monkeypatch, with_the_tower):
    monkeypatch.setattr(captions, "_REHEARSED", 50)
    monkeypatch.setattr(text_tower, "_ROWS_A_GROUP", 12)
    train(small_run(tmp_path, "model", steps=16, rate=0.01))
    guesser = load_guesser(tmp_path / "model", reference=True)
    assert not guesser.tuned_labels
    assert names_given(guesser) == [0, 1]


def test_muon_goes_downhill_by_its_rate_and_holds_the_size():
    torch.manual_seed(0)
    filters = torch.randn(300, 64, 3, 3)
    before, filters.grad = filters.clone(), torch.randn_like(filters)
    Muon([filters], rate=0.01).step()
    assert torch.cosine_similarity((before - filters).flatten(), filters.grad.flatten(), dim=0) > 0.8
    assert float((before - filters).norm() / before.norm()) == pytest.approx(0.01, rel=0.3)
    assert float(filters.norm() / before.norm()) == pytest.approx(1, rel=1e-4)


def test_a_mirrored_copy_of_a_card_is_kept_out():
    first = built_in_deck("photos").cards[0]
    label, card = first.labels["en"], card_contours(first)
    mirrored = Contours(card.size, [line * np.float32([-1, 1]) for line in card.outline], [])
    other = Contours((300, 300), DOODLES["sailboat"], [])
    pictures = [Traced(label, "photo", contours, held_out=False) for contours in (mirrored, other)]
    assert without_deck_copies(pictures) == pictures[1:]


def test_icons_and_masked_photos_become_batches_of_tracings(tmp_path, photos):
    shape = {"body": '<path d="M2 14L8 2L14 14z" fill="red"/>'}
    icons = dict.fromkeys(["tent-outline", "red-apple", "cat-face", "not-a-thing-at-all"], shape)
    (tmp_path / "set").mkdir()
    (tmp_path / "set/icons.json").write_text(json.dumps({"prefix": "noto", "icons": icons}))
    tracings = [*traced_pictures(tmp_path / "set"), *traced_pictures(photos)]
    assert [tracing.label for tracing in tracings] == ["tent", "apple", "cat", "fish"]

    doodle = Doodle("house", DOODLES["house"][0], ())
    examples = Examples([doodle], tracings, left_out=["cat"])
    batch, again = (examples.batch(100, partial(lines_on_white, size=64), seed=0, step=7) for _ in range(2))
    assert {examples.labels[n] for n in batch.doodles} == {"house"}
    assert {examples.tracings[n].label for n in batch.tracings} == {"tent", "apple", "fish"}
    assert torch.equal(batch.pictures, again.pictures)


def test_a_blend_gives_a_base_that_knows_nothing_what_the_sketch_clip_knows(
    base, tmp_path, photos, monkeypatch
):
    monkeypatch.setattr(blend, "_DRAWINGS_A_KIND", 60)
    monkeypatch.setattr(blend, "_SHARE", 30)
    rows = [{"word": name, "drawing": to_layout(strokes)} for name, strokes in DOODLES.items()]
    start, schedule = str(tiny_large(tmp_path / "start", base)), Schedule(1, 1, 0, batch=1, seed=0)
    run = Run(write_rows(tmp_path / "rows.ndjson", rows), tmp_path / "model", schedule, start, blend=True)
    with pytest.raises(InputError, match="--pictures"):
        train(run)
    train(replace(run, pictures=(photos,)))
    before, after = (
        load_guesser(model).probabilities([*DOODLES.values(), []], list(DOODLES))
        for model in (start, run.out)
    )
    assert (
        after[:-1].argmax(axis=1).tolist() == list(range(len(DOODLES))) != before[:-1].argmax(axis=1).tolist()
    )
    assert after[-1] == pytest.approx(1 / len(DOODLES))
