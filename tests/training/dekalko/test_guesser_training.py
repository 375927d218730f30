import json

import numpy as np
import open_clip
import pytest
import torch
from doodles import DOODLES, drawn
from made_up_sets import shape_rows, write_rows
from PIL import Image
from safetensors.numpy import load_file

from emptyseat.data.dekalko.model_folder import SHIPPED, WEIGHTS, read_notes
from emptyseat.data.dekalko.seen import was_trained_on
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.drawing import to_layout
from emptyseat.models.dekalko.guesser.guesser import load_guesser
from emptyseat.models.dekalko.tracer.contours import Contours
from emptyseat.training.dekalko import run as running
from emptyseat.training.dekalko import winograd
from emptyseat.training.dekalko.datasets.deduplication import without_deck_twins
from emptyseat.training.dekalko.datasets.examples import Examples
from emptyseat.training.dekalko.datasets.traced import Traced, traced_pictures
from emptyseat.training.dekalko.guesser.run import UNFINISHED, Run, train
from emptyseat.training.dekalko.guesser.sketch_clip.image_tower import ImageTraining, Schedule
from emptyseat.training.dekalko.guesser.sketch_clip.muon import Muon
from emptyseat.training.dekalko.shipped_memory import traced_cards

NEW_NAMES = {"zorglub": DOODLES["fish"], "plimsol": DOODLES["house"]}


def small_run(folder, out, steps=4):
    rows = [{"word": name, "drawing": to_layout(strokes)} for name, strokes in NEW_NAMES.items()]
    return Run(
        write_rows(folder / "mine.ndjson", rows), folder / out, Schedule(1, steps, 0.002, batch=8, seed=0)
    )


@pytest.fixture(scope="module")
def tuned(tmp_path_factory):
    run = small_run(tmp_path_factory.mktemp("tuned"), "model")
    train(run)
    return run


def test_it_learns_new_labels_and_keeps_old_ones(tuned):
    guesser = load_guesser(tuned.out)
    assert guesser.probabilities(list(NEW_NAMES.values()), list(NEW_NAMES)).argmax(axis=1).tolist() == [0, 1]
    assert guesser.rank([DOODLES["bicycle"]], ["lion", "vélo", "tree"])[0].guesses[0].label == "vélo"


def test_plain_open_clip_loads_the_folder(tuned):
    model, preprocess = open_clip.create_model_from_pretrained(f"local-dir:{tuned.out}")
    tokens = open_clip.get_tokenizer(f"local-dir:{tuned.out}")(["lion", "bicycle", "tree"])
    picture = preprocess(drawn(DOODLES["bicycle"], pen=4))[None]
    assert model.eval().get_logits(picture, tokens)[0].argmax() == 1


def test_the_folder_records_its_training(tuned):
    assert read_notes(tuned.out).training[-1]["drawings"] == 2
    assert was_trained_on(to_layout(DOODLES["fish"]), tuned.out)
    assert not was_trained_on(shape_rows(1)[0]["drawing"], tuned.out)


def test_a_model_is_never_overwritten(tuned):
    with pytest.raises(InputError, match="already holds a model"):
        train(tuned)


def test_a_killed_run_resumes_to_the_same_weights(tuned, tmp_path, monkeypatch):
    monkeypatch.setattr(running, "_SECONDS_BETWEEN_CHECKPOINTS", 0)
    learn, steps = ImageTraining._learn, []

    def dies_once(training, batch):
        steps.append(training.step)
        if len(steps) == 3:
            raise KeyboardInterrupt
        return learn(training, batch)

    monkeypatch.setattr(ImageTraining, "_learn", dies_once)
    with pytest.raises(KeyboardInterrupt):
        train(small_run(tmp_path, "model"))
    with pytest.raises(InputError, match="other data or settings"):
        train(small_run(tmp_path, "model", steps=5))
    train(small_run(tmp_path, "model"))
    assert steps == [0, 1, 2, 2, 3]
    assert not (tmp_path / "model" / UNFINISHED).exists()
    resumed, whole = (load_file(folder / WEIGHTS) for folder in (tmp_path / "model", tuned.out))
    for name in (name for name in whole if name.startswith("visual")):
        np.testing.assert_allclose(resumed[name], whole[name], rtol=0.002, atol=1e-5, err_msg=name)


@pytest.mark.parametrize("side", [64, 96])
def test_winograd_gives_the_towers_own_values_and_gradients(side):
    trunk = open_clip.create_model(f"local-dir:{SHIPPED}").visual.trunk.train()
    pictures = torch.randn(4, side, side, generator=torch.Generator().manual_seed(0))
    ours, theirs = winograd.features(trunk, pictures), trunk(pictures[:, None].repeat(1, 3, 1, 1))
    torch.testing.assert_close(ours, theirs, atol=0.01, rtol=0.01)
    slopes = [
        torch.autograd.grad(each.square().sum(), trunk.conv1.weight)[0].flatten() for each in (ours, theirs)
    ]
    assert torch.cosine_similarity(*slopes, dim=0) > 0.99


def test_muon_goes_downhill_by_its_rate_and_holds_the_size():
    torch.manual_seed(0)
    filters = torch.randn(300, 64, 3, 3)
    before, filters.grad = filters.clone(), torch.randn_like(filters)
    Muon([filters], rate=0.01).step()
    assert torch.cosine_similarity((before - filters).flatten(), filters.grad.flatten(), dim=0) > 0.8
    assert float((before - filters).norm() / before.norm()) == pytest.approx(0.01, rel=0.3)
    assert float(filters.norm() / before.norm()) == pytest.approx(1, rel=1e-4)


def test_a_mirrored_copy_of_a_card_is_kept_out():
    label, card = traced_cards("photos")[0]
    mirrored = Contours(card.size, [line * np.float32([-1, 1]) for line in card.outline], [])
    other = Contours((300, 300), DOODLES["sailboat"], [])
    pictures = [Traced(label, "photo", contours, held_out=False) for contours in (mirrored, other)]
    assert without_deck_twins(pictures) == pictures[1:]


def test_icons_and_masked_photos_become_batches_of_tracings(tmp_path):
    shape = {"body": '<path d="M2 14L8 2L14 14z" fill="red"/>'}
    icons = dict.fromkeys(["tent-outline", "red-apple", "cat-face", "not-a-thing-at-all"], shape)
    (tmp_path / "set").mkdir()
    (tmp_path / "set/icons.json").write_text(json.dumps({"prefix": "noto", "icons": icons}))
    (tmp_path / "photos/fish").mkdir(parents=True)
    Image.new("RGB", (99, 99), "teal").save(tmp_path / "photos/fish/1.jpg")
    Image.new("L", (50, 20), 255).crop((-20, -40, 79, 59)).save(tmp_path / "photos/fish/1.mask.png")
    tracings = [*traced_pictures(tmp_path / "set"), *traced_pictures(tmp_path / "photos")]
    assert [tracing.label for tracing in tracings] == ["tent", "apple", "cat", "fish"]

    doodle = running.Doodle("house", DOODLES["house"][0], ())
    examples = Examples([doodle], tracings, left_out=["cat"])
    batch, again = (examples.batch(100, 64, seed=0, step=7) for _ in range(2))
    assert {examples.labels[n] for n in batch.targets[:-1]} == {"house", "tent", "apple", "fish"}
    assert torch.equal(batch.pictures, again.pictures)
