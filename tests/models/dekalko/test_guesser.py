import io
import json
import shutil
import unicodedata

import numpy as np
import open_clip
import pytest
from doodles import DOODLES, FRENCH, drawn
from PIL import Image
from safetensors.numpy import load_file, save_file
from safetensors.torch import save_model

from emptyseat.data.dekalko import vocabulary
from emptyseat.data.dekalko.model_folder import CONFIG, METADATA, SHIPPED, WEIGHTS
from emptyseat.data.images import open_image
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.guesser.guesser import load_guesser
from emptyseat.models.dekalko.guesser.prompts import plain_label

LABELS = [*DOODLES, "lion", "tree", "guitar", "clock"]
CLEAR = (0, 0, 0, 0)


@pytest.fixture(scope="module")
def guesser():
    return load_guesser()


@pytest.fixture
def copied(tmp_path):
    return shutil.copytree(SHIPPED, tmp_path / "model")


def best(guesser, drawing, labels=LABELS):
    return guesser.rank([drawing], labels)[0].guesses[0].label


def through_file(image, file_format):
    file = io.BytesIO()
    image.save(file, file_format)
    return open_image(file.getvalue())


@pytest.mark.parametrize("label", DOODLES)
def test_it_names_plain_doodles_in_both_languages(guesser, label):
    assert best(guesser, DOODLES[label]) == label
    assert best(guesser, DOODLES[label], [*FRENCH.values(), "arbre", "guitare"]) == FRENCH[label]


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_black_on_transparent(guesser, mode):
    assert best(guesser, through_file(drawn(DOODLES["fish"], paper=CLEAR).convert(mode), "PNG")) == "fish"


@pytest.mark.parametrize(
    ("mode", "file_format"), [("RGB", "JPEG"), ("L", "PNG"), ("1", "PNG"), ("CMYK", "JPEG")]
)
def test_every_colour_mode(guesser, mode, file_format):
    assert best(guesser, through_file(drawn(DOODLES["house"]).convert(mode), file_format)) == "house"


@pytest.mark.parametrize(
    "style",
    [
        {"page": (2000, 1500), "pen": 1},
        {"page": (2000, 1500), "pen": 25, "scale": 3},
        {"paper": "#223", "ink": "white"},
        {"paper": CLEAR, "ink": "white"},
        {"paper": "wheat", "ink": "royalblue"},
    ],
)
def test_paper_pen_and_place_change_little(guesser, style):
    picture = drawn(DOODLES["bicycle"], **style)
    as_strokes, as_picture = guesser.embed([DOODLES["bicycle"], picture])
    assert as_strokes @ as_picture > 0.9
    assert best(guesser, picture) == "bicycle"


def test_a_lone_wrong_label_is_not_trusted(guesser):
    boat = [DOODLES["sailboat"]]
    assert guesser.rank(boat, ["lion"])[0].nothing_fits
    assert not guesser.rank(boat, ["sailboat"])[0].nothing_fits
    assert guesser.trusted(guesser.embed(boat), ["lion"])[0, 0] < 0.25


def test_a_blank_page_favours_nothing(guesser):
    (ranking,) = guesser.rank([Image.new("L", (50, 50), 255)], LABELS)
    assert ranking.nothing_fits
    assert ranking.guesses[0].probability == pytest.approx(1 / len(LABELS))


def test_a_label_may_be_typed_in_many_ways(guesser):
    ways = ["vélo", " VÉLO ", "un vélo", unicodedata.normalize("NFD", "Le vélo")]
    assert np.ptp(guesser.probabilities([DOODLES["bicycle"]], ways)) < 1e-5


def test_odd_labels_are_ranked_once_each(guesser):
    labels = ["🐟", "<b>", "魚", "word " * 20, "", "fish", "fish"]
    guesses = guesser.rank([DOODLES["fish"]], labels, top_k=10)[0].guesses
    assert sorted(guess.label for guess in guesses) == sorted(set(labels))
    assert sum(guess.probability for guess in guesses) == pytest.approx(1)


def test_a_batch_gives_what_each_drawing_gives_alone(guesser):
    drawings = list(DOODLES.values()) * 9
    assert guesser.embed(drawings)[-1] == pytest.approx(guesser.embed(drawings[-1:])[0], abs=1e-5)


def test_tokens_are_those_of_open_clip(guesser):
    labels = [*vocabulary.labels("en"), *vocabulary.labels("fr"), "3 o'clock!", "word " * 20]
    theirs = open_clip.tokenize([plain_label(label) for label in labels], context_length=16)
    assert [guesser.encoder.tokenizer.encode(plain_label(label)).ids for label in labels] == theirs.tolist()


def test_the_fast_path_agrees_with_open_clip(guesser):
    reference, drawings = load_guesser(reference=True), list(DOODLES.values())
    embeddings = reference.embed(drawings)
    assert (guesser.embed(drawings) * embeddings).sum(axis=1).min() > 0.98
    assert guesser.logits(embeddings, LABELS) == pytest.approx(reference.logits(embeddings, LABELS), abs=0.02)


def test_a_folder_of_version_1_gives_the_answers_that_its_release_gave(guesser):
    assert json.loads((SHIPPED / METADATA).read_text())["version"] == 1
    labels = ["fish", "whale", "shark", "maison", "barn", "tent", "motorbike", "vélo", "boat", "sailboat"]
    best = [ranking.guesses[0] for ranking in guesser.rank(list(DOODLES.values()), labels)]
    released = {"fish": 1.0, "vélo": 0.85, "maison": 0.724, "sailboat": 0.966}
    assert {guess.label: guess.probability for guess in best} == pytest.approx(released, abs=0.03)


def test_a_foreign_checkpoint_runs_as_its_config_says(tmp_path):
    shape = {
        "embed_dim": 8,
        "vision_cfg": {"image_size": 32, "patch_size": 16, "width": 64, "layers": 1},
        "text_cfg": {"width": 8, "heads": 1, "layers": 1},
    }
    save_model(open_clip.CLIP(**shape), tmp_path / WEIGHTS)
    answers = []
    for quick in (False, False, True):
        (tmp_path / CONFIG).write_text(json.dumps({"model_cfg": shape | {"quick_gelu": quick}}))
        answers.append(load_guesser(tmp_path).probabilities([DOODLES["fish"]], LABELS).tolist())
    assert answers[0] == answers[1] != answers[2]


@pytest.mark.parametrize(
    ("lost", "reference"), [("ln_final.bias", False), ("visual.trunk.layer3.1.conv1.weight", True)]
)
def test_missing_weights_stop_the_start(copied, reference, lost):
    weights = load_file(copied / WEIGHTS)
    save_file({name: weight for name, weight in weights.items() if name != lost}, copied / WEIGHTS)
    with pytest.raises(InputError, match=lost):
        load_guesser(copied, reference=reference)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (WEIGHTS, "cut short", "Cannot load"),
        (CONFIG, "{", "not valid JSON"),
        (METADATA, '{"version": 1}', "damaged"),
        (METADATA, '{"version": 3}', "newer"),
    ],
)
def test_a_damaged_folder_is_refused(copied, name, content, cause):
    (copied / name).write_text(content)
    with pytest.raises(InputError, match=cause):
        load_guesser(copied, reference=True)


def test_a_config_that_does_not_fit_the_weights_is_refused(copied):
    config = json.loads((copied / CONFIG).read_text())
    config["model_cfg"]["text_cfg"]["width"] *= 2
    (copied / CONFIG).write_text(json.dumps(config))
    with pytest.raises(InputError, match="Cannot load"):
        load_guesser(copied, reference=True)


def test_pickled_weights_are_not_loaded(copied):
    (copied / WEIGHTS).rename(copied / "open_clip_pytorch_model.bin")
    with pytest.raises(InputError, match="Pickled"):
        load_guesser(copied)


def test_an_unknown_name_is_refused():
    with pytest.raises(InputError, match="not a model folder"):
        load_guesser("no/such/folder")
