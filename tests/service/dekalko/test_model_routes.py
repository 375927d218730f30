import base64
import io

import numpy as np
import pytest
from api_clients import api_client, as_base64, problem
from oversized import png_that_claims
from PIL import Image, ImageDraw

from emptyseat.data.dekalko import vocabulary
from emptyseat.models.dekalko.drawing import MAX_POINTS
from emptyseat.service.dekalko.examples import FISH_PNG, HOUSE
from emptyseat.service.dekalko.schemas import MAX_LABELS

LABELS = ["house", "fish", "bicycle"]


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with api_client(tmp_path_factory.mktemp("dekalko")) as client:
        yield client


def guess(client, **body):
    answer = client.post("/v1/dekalko/guess", json=body)
    assert answer.status_code == 200, answer.text
    return answer.json()


def house_picture(mode, paper, ink):
    picture = Image.new(mode, (500, 500), paper)
    for xs, ys in HOUSE:
        ImageDraw.Draw(picture).line([(x / 2, y / 2) for x, y in zip(xs, ys, strict=True)], ink, 4)
    return picture


def test_labels_are_ranked_and_their_probabilities_add_up(client):
    answer = guess(client, strokes=HOUSE, labels=[*LABELS, " fish "])
    probabilities = [one["probability"] for one in answer["guesses"]]
    assert answer["guesses"][0]["label"] == "house"
    assert probabilities == sorted(probabilities, reverse=True)
    assert (len(probabilities), sum(probabilities)) == (3, pytest.approx(1, abs=1e-4))
    assert answer["model"] == client.app.state.games["dekalko"].models.guesser.name


@pytest.mark.parametrize(("tag", "locale"), [("en", "en"), ("fr", "fr"), ("fr-BE", "fr")])
def test_the_default_labels_are_the_vocabulary_of_the_locale(client, tag, locale):
    assert len(guess(client, strokes=HOUSE, locale=tag)["guesses"]) == 5
    everything = guess(client, strokes=HOUSE, locale=tag, top_k=MAX_LABELS)["guesses"]
    assert {one["label"] for one in everything} == set(vocabulary.labels(locale))


def test_every_form_of_a_drawing_gets_the_same_guess(client):
    forms = [
        {"strokes": [[[x / 1000 for x in xs], [y / 1000 for y in ys], [0] * len(xs)] for xs, ys in HOUSE]},
        {"image": as_base64(house_picture("RGB", "white", "black"), "JPEG")},
        {"image": "data:image/png;base64," + as_base64(house_picture("RGBA", (0, 0, 0, 0), "black"))},
    ]
    assert [guess(client, **form, labels=LABELS)["guesses"][0]["label"] for form in forms] == ["house"] * 3


def test_a_lone_wrong_label_does_not_fit(client):
    answer = guess(client, strokes=HOUSE, labels=["lion"])
    assert answer["guesses"] == [{"label": "lion", "probability": 1}]
    assert answer["nothing_fits"] is True


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({}, "one_drawing_needed"),
        ({"strokes": HOUSE, "image": FISH_PNG}, "one_drawing_needed"),
        ({"strokes": []}, "no_strokes"),
        ({"strokes": "a house"}, "bad_strokes"),
        ({"strokes": [[[1, 2], [1]]]}, "bad_strokes"),
        ({"strokes": [[[1, None], [1, 2]]]}, "bad_strokes"),
        ({"strokes": [[[0] * (MAX_POINTS + 1)] * 2]}, "too_many_points"),
        ({"image": FISH_PNG[:60]}, "bad_image"),
        ({"image": "https://photos.example/cat.png"}, "bad_base64"),
        ({"image": png_that_claims(9000, 9000)}, "too_many_pixels"),
        ({"strokes": HOUSE, "labels": []}, "invalid_request"),
        ({"strokes": HOUSE, "labels": [" "]}, "invalid_request"),
        ({"strokes": HOUSE, "labels": ["x" * 101]}, "invalid_request"),
        ({"strokes": HOUSE, "labels": ["x"] * (MAX_LABELS + 1)}, "invalid_request"),
        ({"strokes": HOUSE, "top_k": 0}, "invalid_request"),
    ],
)
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_a_bad_guess_request_names_its_cause(client, body, code):
    assert problem(client.post("/v1/dekalko/guess", json=body), 422)["code"] == code


def test_a_tracing_follows_the_photo_and_its_seed(client):
    first, again, other = (
        client.post("/v1/dekalko/trace", json={"image": FISH_PNG, "seed": seed}).json() for seed in (1, 1, 2)
    )
    assert first == again != other
    points = np.hstack(first["strokes"])
    left, top, right, bottom = Image.open(io.BytesIO(base64.b64decode(FISH_PNG))).getbbox()
    assert [*points.min(axis=1), *points.max(axis=1)] == pytest.approx([left, top, right, bottom], abs=5)


@pytest.mark.parametrize("scale", [1, 10])
def test_a_photo_stored_sideways_is_traced_upright_in_its_own_pixels(client, scale):
    photo, tags = Image.new("RGB", (300 * scale, 200 * scale), "white"), Image.Exif()
    ImageDraw.Draw(photo).ellipse([n * scale for n in (30, 60, 270, 140)], "darkred")
    tags[0x0112] = 6
    traced = client.post("/v1/dekalko/trace", json={"image": as_base64(photo, "JPEG", exif=tags)}).json()
    assert (traced["width"], traced["height"]) == (200 * scale, 300 * scale)
    assert np.ptp(np.hstack(traced["strokes"]), axis=1) / scale == pytest.approx([80, 240], abs=25)


def test_a_blank_photo_has_nothing_to_trace(client):
    blank = as_base64(Image.new("RGBA", (50, 50)))
    assert problem(client.post("/v1/dekalko/trace", json={"image": blank}), 422)["code"] == "nothing_to_trace"


@pytest.mark.parametrize(
    ("body", "right"),
    [
        ({"answer": "ELEPHANT", "label": "éléphant"}, True),
        ({"answer": "un vélo", "label": "bicycle"}, True),
        ({"answer": "un vélo", "label": "bicycle", "accepted": []}, False),
        ({"answer": "poison", "label": "poisson"}, False),
        ({"answer": "house", "label": "horse"}, False),
        ({"answer": "Mamie", "label": "Grandma Jo", "accepted": ["mamie"]}, True),
        ({"answer": "Marianne", "label": "Marianna"}, True),
        ({"answer": "Marianne", "label": "Marianna", "labels": ["Marianne"]}, False),
    ],
)
def test_an_answer_is_matched_as_at_a_table(client, body, right):
    assert client.post("/v1/dekalko/match", json=body).json()["right"] is right


@pytest.mark.parametrize(("answer", "close"), [("bird", True), ("a snowy owl", False), ("teapot", False)])
def test_a_general_word_is_close(client, answer, close):
    assert (
        client.post("/v1/dekalko/match", json={"answer": answer, "label": "hibou"}).json()["close"] is close
    )
