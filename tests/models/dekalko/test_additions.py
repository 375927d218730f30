import numpy as np
import pytest
from traced_things import DOOR, WALLS, WINDOW, box, house, in_a_garden, line

from emptyseat.models.dekalko.additions.judge import added_on_sheet, added_strokes
from emptyseat.models.dekalko.bot.tracing_plan import as_tracing, in_sheet_units
from emptyseat.models.dekalko.tracer.hand import shaky
from emptyseat.training.dekalko.simulation.careless_hand import careless_hand

HONEST = [line(*WALLS, WALLS[0]), box(*WINDOW), box(*DOOR)[[3, 0, 1, 2]]]
ARROW = [line((450, 30), (370, 110)), line((375, 80), (370, 110), (400, 105))]
WORD = [
    line((170, 110), (170, 150)),
    line((190, 110), (190, 150)),
    line((170, 130), (190, 130)),
    line((200, 110), (200, 145), (210, 150), (220, 145), (220, 110)),
    line((228, 110), (252, 110)),
    line((240, 110), (240, 150)),
]


@pytest.fixture(params=["cut-out", "photo"])
def picture(request):
    return house() if request.param == "cut-out" else in_a_garden(house())


@pytest.mark.parametrize("hand", [shaky, careless_hand])
def test_a_shaky_but_honest_hand_passes(picture, hand):
    assert added_strokes(picture, hand(HONEST, np.random.default_rng(0))) == []


@pytest.mark.parametrize("extra", [ARROW, WORD], ids=["arrow", "word"])
def test_an_addition_is_flagged_and_nothing_else(picture, extra):
    strokes = shaky([*HONEST, *extra], np.random.default_rng(0), 0.003)
    assert added_strokes(picture, strokes) == list(range(len(HONEST), len(strokes)))


def test_one_long_stroke_is_judged_by_what_it_follows(picture):
    zigzag = line((30, 60), (440, 120), (40, 280), (450, 380))
    assert added_strokes(picture, [zigzag]) == [0]
    assert added_strokes(picture, HONEST[:1]) == []


def test_the_background_may_be_traced_too():
    horizon = [line((5, 241), (58, 241)), line((342, 241), (475, 241))]
    assert added_strokes(in_a_garden(house()), shaky([*HONEST, *horizon], np.random.default_rng(0))) == []


def test_a_slip_of_the_finger_is_no_addition(picture):
    assert added_strokes(picture, [*HONEST, line((420, 60)), line((20, 20), (23, 24))]) == []


def test_a_tracing_in_sheet_units_gets_the_same_verdict():
    tracing = as_tracing(in_sheet_units([*HONEST, *ARROW], house().size))
    assert added_on_sheet(house(), tracing) == (3, 4)
    assert added_on_sheet(house(), ()) == ()


def test_strokes_off_the_photo_are_additions():
    assert added_strokes(house(), [*HONEST, *(stroke + 600 for stroke in ARROW)]) == [3, 4]
