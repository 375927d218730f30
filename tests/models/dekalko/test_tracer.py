import numpy as np
import pytest
from traced_things import ScriptedGuesser, box, line, strays

from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.drawing import length
from emptyseat.models.dekalko.tracer.card_study import study_of
from emptyseat.models.dekalko.tracer.contours import Contours
from emptyseat.models.dekalko.tracer.hand import shaky, with_pen_lifts
from emptyseat.models.dekalko.tracer.tracing import Tracer

FRAME = box(0, 0, 499, 499)
RUNGS = [line((200, 20 * step), (300, 20 * step)) for step in range(1, 25)]
LADDER = Contours((500, 500), [FRAME], RUNGS)


def has(strokes, rung):
    return strays([rung], strokes).max() < 9


def traced(guesser, seed=0, contours=LADDER, label="ladder"):
    return Tracer(guesser).trace(contours, np.random.default_rng(seed), ["ladder", "fence"], label)


def indifferent():
    return ScriptedGuesser(lambda strokes: {"ladder": 0.5, "fence": 0.5})


def test_the_outline_comes_first_and_every_stroke_follows_a_line_on_the_photo():
    strokes = traced(indifferent())
    on_frame = [strays([stroke], [FRAME]).max() < 9 for stroke in strokes]
    assert on_frame[0] and not on_frame[-1] and on_frame == sorted(on_frame, reverse=True)
    assert has(strokes, FRAME) and strays(strokes, LADDER.plain(24)).max() < 9
    assert all((stroke >= 0).all() and (stroke <= 499).all() for stroke in strokes)


@pytest.mark.parametrize("label", ["ladder", None])
def test_a_line_that_helps_is_drawn_and_one_that_misleads_is_not(label):
    def opinion(strokes):
        sure = 0.6 + 0.3 * has(strokes, RUNGS[8]) - 0.3 * has(strokes, RUNGS[0])
        return {"ladder": sure, "fence": 1 - sure}

    strokes = traced(ScriptedGuesser(opinion), label=label)
    assert has(strokes, RUNGS[8]) and not has(strokes, RUNGS[0])


@pytest.mark.parametrize("misleading, left_out", [(1, [0, 1, 2]), (5, [3, 4, 5, 6]), (8, [7, 8])])
def test_each_group_of_lines_is_weighed_apart_from_the_others(misleading, left_out):
    def opinion(strokes):
        sure = 0.2 if any(np.array_equal(stroke, RUNGS[misleading]) for stroke in strokes) else 0.8
        return {"ladder": sure, "fence": 1 - sure}

    study = study_of(ScriptedGuesser(opinion), LADDER, ("ladder", "fence"), "ladder", False)
    assert [place for place in range(9) if place not in study.helpful] == left_out


def test_the_chance_of_being_guessed_grows_from_a_fragment_to_the_lines_that_help():
    guesser = ScriptedGuesser(lambda strokes: {"ladder": 0.8 if has(strokes, RUNGS[0]) else 0.2})
    study = study_of(guesser, LADDER, ("ladder",), "ladder", False)
    assert 0 < study.chance_of_outline(0.3) < study.chance_of_outline(0.8) < 0.2
    assert [study.chance_with_inner(share) for share in (0, 1)] == pytest.approx([0.2, 0.8], abs=1e-3)


def test_at_most_thirty_strokes():
    holes = [box(20, 20 + 40 * step, 60, 40 + 40 * step) for step in range(11)]
    crowded = Contours((500, 500), [FRAME, *holes * 4], RUNGS)
    assert len(traced(indifferent(), contours=crowded)) == 30


def test_the_seed_decides_and_the_guesser_is_asked_once_for_a_card():
    guesser = indifferent()
    first, again, other = (np.concatenate(traced(guesser, seed)) for seed in (1, 1, 2))
    assert np.array_equal(first, again) and not np.array_equal(first[:5], other[:5])
    assert guesser.drawings_seen == 4


def test_a_blank_picture_is_refused():
    with pytest.raises(InputError, match="blank"):
        traced(indifferent(), contours=Contours((9, 9), [], []))


@pytest.mark.parametrize("scale", [0.01, 1, 100])
def test_shake_is_a_share_of_the_drawings_size(scale):
    error = strays(
        [stroke / scale for stroke in shaky([FRAME * scale], np.random.default_rng(0), 0.01)], [FRAME]
    )
    assert 1.5 < error.mean() < 8


def test_a_dot_and_nothing_survive_the_hand():
    rng = np.random.default_rng(0)
    assert shaky([], rng) == []
    assert np.isfinite(np.concatenate(shaky([line((3, 3)), FRAME], rng))).all()


@pytest.mark.parametrize("seed", range(5))
def test_pen_lifts_lose_none_of_the_outline(seed):
    strokes = with_pen_lifts(FRAME, np.random.default_rng(seed))
    assert 2 <= len(strokes) <= 4 and length(strokes) == length([FRAME])
