import cv2
import numpy as np
import pytest
from own_cards import two_things
from PIL import Image, ImageDraw

from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.guesser.guesser import load_guesser
from emptyseat.models.dekalko.tracer import by_name, segmenter
from emptyseat.models.dekalko.tracer.by_name import NamedPhotoTracer
from emptyseat.models.dekalko.tracer.contours import Contours
from emptyseat.models.dekalko.tracer.line_search import helpful_lines
from emptyseat.models.dekalko.tracer.segmenter import Segment, Segments, segmenter_for
from emptyseat.models.dekalko.tracer.spots import dark_spots
from emptyseat.models.dekalko.tracer.tracing import Tracer


@pytest.fixture(scope="module")
def guesser():
    return load_guesser()


class ColourSegments(Segments):
    """In place of SAM: the area of one colour under a point, or under the middle of a box."""

    def __init__(self, rgb):
        self.rgb = cv2.resize(rgb, (128, 128), interpolation=cv2.INTER_NEAREST)

    def _decode(self, places, kinds):
        x, y = (np.mean(places, axis=0) * 127).astype(int)
        return [Segment(np.where((self.rgb == self.rgb[y, x]).all(axis=2), 9, -9).astype(np.float32), 0.9)]


class ColourSegmenter:
    segments_of = ColourSegments


class ColourNaming:
    """In place of a guesser that sees photos: the name is a colour."""

    is_known = sees_photos = has_meaning = True

    def __init__(self, guesser, photo, names, accepted):
        self.channel = ["red", "green", "blue"].index(names["en"])

    def of_photos(self, photos):
        return np.array(
            [np.asarray(photo)[photo.height // 2, photo.width // 2, self.channel] / 25 for photo in photos]
        )

    def of_drawings(self, drawings):
        return np.zeros(len(drawings))


def middle(contours):
    points = np.concatenate(contours.outline)
    return (points.min(axis=0) + points.max(axis=0)) / 2


@pytest.mark.parametrize(("name", "x"), [("red", 160), ("blue", 340)])
def test_the_name_chooses_the_subject(monkeypatch, name, x):
    monkeypatch.setattr(by_name, "Naming", ColourNaming)
    large = two_things().resize((1600, 1200), Image.Resampling.NEAREST)
    found = NamedPhotoTracer(None, ColourSegmenter(), large, {"en": name}).trace()
    assert found.size == large.size
    assert middle(found) / 4 == pytest.approx((x, 150), abs=5)


@pytest.mark.parametrize("finder", [None, ColourSegmenter()])
def test_a_tap_chooses_the_subject_and_is_kept(guesser, finder):
    found = NamedPhotoTracer(guesser, finder, two_things(), {"en": "box"}).trace((0.85, 0.5))
    assert middle(found) == pytest.approx((340, 150), abs=8)
    assert Contours.from_bytes(found.to_bytes()).choice == found.choice
    assert (found.choice.name, found.choice.tap) == ("box", (0.85, 0.5))


def test_the_search_keeps_the_lines_that_help_and_drops_those_that_mislead():
    worths = np.array([-1, 0, 0, 0, 0, -1, 0, 0, 0, 1, 0, 2])
    rng = np.random.default_rng(0)
    priors = 0.15 - 0.03 * np.arange(12)
    chosen = helpful_lines(lambda lines: worths[lines].sum() - 4 + rng.normal(0, 0.3), priors, rng)
    assert chosen[:2] == [11, 9]
    assert not {0, 5} & set(chosen)


def test_eyes_are_spots_and_a_stripe_is_not():
    face = Image.new("RGB", (240, 240), "tan")
    for x in (80, 160):
        ImageDraw.Draw(face).ellipse((x - 5, 75, x + 5, 85), "black")
    ImageDraw.Draw(face).line((0, 170, 240, 170), "black", 6)
    spots = dark_spots(np.asarray(face), np.pad(np.ones((230, 230), np.uint8), 5), 4)
    assert sorted(spot[1:].mean(axis=0).round().tolist() for spot in spots) == [[80, 80], [160, 80]]


def test_the_chance_is_that_of_the_thing_named_and_a_personal_name_has_none(guesser):
    house = [np.array(line, np.float32) for line in HOUSE]
    chance = {
        name: NamedPhotoTracer(guesser, None, two_things(), {"fr": name}).learn(house).choice.chance
        for name in ("ma maison", "girafe", "Mémé Zoé")
    }
    assert chance["girafe"] < by_name.UNLIKELY < chance["ma maison"]
    assert chance["Mémé Zoé"] is None


HOUSE = [
    [(100, 140), (100, 280), (280, 280), (280, 140), (100, 140), (190, 40), (280, 140)],
    [(170, 280), (170, 210), (210, 210), (210, 280)],
]


def test_bots_draw_all_of_a_tracing_by_hand_in_its_order(guesser):
    dashes = [np.array([(10 * x, 10), (10 * x, 200)], np.float32) for x in range(35)]
    learnt = NamedPhotoTracer(guesser, None, two_things(), {"en": "fence"}).learn(dashes)
    drawn = Tracer(guesser).trace(learnt, np.random.default_rng(0), label="fence")
    assert [stroke[:, 0].mean() for stroke in drawn] == pytest.approx(range(0, 350, 10), abs=4)


@pytest.mark.parametrize(
    ("strokes", "code"),
    [
        ([], "nothing_to_trace"),
        ([[(5, 5)]], "nothing_to_trace"),
        ([[(0, 0), (99, 0)] * 50], "tracing_too_long"),
    ],
)
def test_a_tracing_that_no_bot_could_draw_is_refused(guesser, strokes, code):
    with pytest.raises(InputError) as caught:
        NamedPhotoTracer(guesser, None, two_things(), {"en": "box"}).learn(
            [np.array(s, np.float32) for s in strokes]
        )
    assert caught.value.code == code


def test_the_shipped_guesser_needs_no_download(guesser, monkeypatch):
    monkeypatch.setattr(segmenter.subprocess, "run", lambda *_, **__: pytest.fail("an export was started"))
    assert segmenter_for(guesser) is None
