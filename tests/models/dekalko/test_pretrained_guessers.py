"""Checkpoints that others trained, adapters for them, and the fast form of `large`."""

import json
import shutil
import subprocess
import sys
import time

import numpy as np
import psutil
import pytest
from doodles import DOODLES, drawn
from PIL import ImageOps
from safetensors.numpy import save_file
from tiny_clips import tiny_large, tiny_siglip

from emptyseat.data.dekalko.model_folder import ADAPTER, METADATA
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.guesser.encoder import unit
from emptyseat.models.dekalko.guesser.guesser import load_guesser
from emptyseat.models.dekalko.guesser.hub import DownloadError
from emptyseat.models.dekalko.guesser.label_vectors import in_english
from emptyseat.models.dekalko.guesser.onnx_encoder import fast_form_folder
from emptyseat.models.dekalko.guesser.sources import find_source

DRAWINGS = list(DOODLES.values())
LABELS = ["fish", "a thing that no list has", "ox", "魚"]


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    return tiny_siglip(tmp_path_factory.mktemp("clips") / "base")


@pytest.fixture(scope="module")
def adapted(base):
    return tiny_large(base.with_name("adapted"), base)


@pytest.fixture(scope="module")
def fast(adapted):
    """The first try is killed while it writes, so every test below runs on what the second one made."""
    folder = fast_form_folder(find_source(adapted))
    shutil.rmtree(folder, ignore_errors=True)
    export = psutil.Popen([sys.executable, "-m", "emptyseat.models.dekalko.guesser.export", adapted])
    while not any(folder.with_suffix(".draft").glob("*")):
        assert export.poll() is None
        time.sleep(0.02)
    export.kill()
    export.wait()
    assert not folder.exists()
    yield load_guesser(adapted)
    shutil.rmtree(folder)


def test_a_checkpoint_with_a_hugging_face_tokenizer_ranks_labels(base):
    rows = load_guesser(base).probabilities(DRAWINGS, LABELS)
    assert rows.sum(axis=1) == pytest.approx(1)
    assert len(np.unique(rows)) == rows.size


def test_the_fast_form_agrees_with_open_clip(fast, adapted):
    reference = load_guesser(adapted, reference=True)
    assert fast.encoder.side == 48
    assert fast.embed(DRAWINGS) == pytest.approx(reference.embed(DRAWINGS), abs=0.02)
    sentences, exact = (unit(guesser.encoder.sentences(LABELS)) for guesser in (fast, reference))
    assert sentences == pytest.approx(exact, abs=0.02)


def test_a_label_keeps_its_meaning_when_padding_is_skipped(fast, adapted):
    labels = ["fish", "ox", "umbrella", "hot air balloon"]
    likeness = fast.label_vectors(labels) @ load_guesser(adapted, reference=True).label_vectors(labels).T
    assert likeness.argmax(axis=0).tolist() == [0, 1, 2, 3]
    assert likeness.diagonal().min() > 0.85


def test_the_adapter_changes_the_image_tower(fast, adapted, tmp_path):
    save_file({}, shutil.copytree(adapted, tmp_path / "bare") / ADAPTER)
    bare = load_guesser(tmp_path / "bare", reference=True)
    assert np.abs(fast.embed(DRAWINGS) - bare.embed(DRAWINGS)).max() > 0.05


def test_photos_keep_their_colours(fast):
    grey = drawn(DOODLES["fish"]).convert("L")
    red, blue = fast.embed_photos([ImageOps.colorize(grey, "black", colour) for colour in ("red", "blue")])
    assert np.abs(red - blue).max() > 0.05


def test_a_warm_cache_needs_neither_torch_nor_the_base(fast, adapted, base):
    code = (
        "import sys; from emptyseat.models.dekalko.guesser.guesser import load_guesser;"
        "load_guesser(sys.argv[1]).label_vectors(['new name']); sys.exit('torch' in sys.modules)"
    )
    away = base.rename(base.with_name("away"))
    try:
        assert subprocess.run([sys.executable, "-c", code, adapted]).returncode == 0
    finally:
        away.rename(base)


def test_another_base_is_refused(adapted, tmp_path, monkeypatch):
    monkeypatch.setenv("EMPTYSEAT_BASE", str(tiny_siglip(tmp_path / "other", seed=1)))
    with pytest.raises(InputError, match="does not hold the weights"):
        load_guesser(adapted, reference=True)


def test_the_base_may_come_from_a_folder(adapted, base, tmp_path, monkeypatch):
    folder = shutil.copytree(adapted, tmp_path / "model")
    metadata = json.loads((folder / METADATA).read_text())
    metadata["base"]["name"] = "hf-hub:nobody/nothing"
    (folder / METADATA).write_text(json.dumps(metadata))
    with pytest.raises(DownloadError, match="nobody/nothing"):
        load_guesser(folder, reference=True)
    monkeypatch.setenv("EMPTYSEAT_BASE", str(base))
    assert load_guesser(folder, reference=True).embed(DRAWINGS).shape == (len(DRAWINGS), 64)


def test_an_adapter_of_another_shape_is_refused(adapted, tmp_path):
    folder = shutil.copytree(adapted, tmp_path / "model")
    save_file({"text.ln_final.bias.delta": np.zeros(5, np.float32)}, folder / ADAPTER)
    with pytest.raises(InputError, match="does not fit its base"):
        load_guesser(folder, reference=True)


def test_large_is_never_swapped_for_another_model():
    with pytest.raises(DownloadError, match="ViT-B-16-SigLIP2"):
        load_guesser("large")


@pytest.mark.parametrize(
    ("labels", "english"),
    [
        (["chat", "raisin", "zorglub"], ["cat", "grapes", "zorglub"]),
        (["cat", "vélo", "lion"], ["cat", "bicycle", "lion"]),
    ],
)
def test_french_names_get_the_vectors_of_english_ones(labels, english):
    assert in_english(labels, keep={}) == english


def test_labels_are_embedded_in_small_batches_of_one_size(fast, monkeypatch):
    encoder, batches = fast.encoder, []
    labels = [" ".join([f"{number:03}", *["cat"] * (number % 3)]) for number in range(200)]
    alone = unit(np.concatenate([encoder.labels([label]) for label in labels[:9]]))
    embed = encoder.labels
    monkeypatch.setattr(encoder, "labels", lambda batch: batches.append(batch) or embed(batch))
    vectors = fast.label_vectors(labels)
    assert sorted(label for batch in batches for label in batch) == labels
    assert all(len(set(map(encoder.size_of, batch))) == 1 for batch in batches)
    assert max(sum(map(encoder.size_of, batch)) for batch in batches) <= 96
    assert (vectors[:9] @ alone.T).diagonal().min() > 0.999
