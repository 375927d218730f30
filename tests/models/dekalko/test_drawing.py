import numpy as np
import pytest
from doodles import DOODLES, drawn, line
from PIL import Image

from emptyseat.engine.errors import InputError, LimitError
from emptyseat.models.dekalko.drawing import (
    MAX_POINTS,
    MAX_STROKES,
    first_part,
    length,
    read_strokes,
    to_layout,
)
from emptyseat.models.dekalko.raster import ink_of, shaded


def test_times_and_empty_strokes_are_left_out():
    assert to_layout(read_strokes([[[], []], [[1, 2], [3, 4], [0, 17]]])) == [[[1, 2], [3, 4]]]


@pytest.mark.parametrize(
    ("layout", "cause"),
    [
        ([], "no strokes"),
        ([[[], []]], "no strokes"),
        ("M 0 0", "must be a list"),
        ([[1, 2]], "Stroke 1 is not of the form"),
        ([[[0], [0]], [[1, 2], [3]]], "Stroke 2 has 2 x and 1 y"),
        *(
            ([[[0, bad], [0, 0]]], "not a finite number")
            for bad in (float("nan"), -np.inf, None, "x", [1], 10**400)
        ),
    ],
)
def test_bad_strokes_are_refused_with_the_cause(layout, cause):
    with pytest.raises(InputError, match=cause):
        read_strokes(layout)


@pytest.mark.parametrize(
    "layout", [[[[0], [0]]] * (MAX_STROKES + 1), [[[0] * (MAX_POINTS + 1)] * 2], [[[1e12], [0]]]]
)
def test_limits(layout):
    with pytest.raises(LimitError):
        read_strokes(layout)


@pytest.mark.parametrize("share", [0, 0.1, 0.5, 0.99, 1])
def test_the_first_part_has_its_share_of_the_length(share):
    whole = DOODLES["bicycle"]
    assert length(first_part(whole, share)) == pytest.approx(share * length(whole), abs=0.01)


def test_place_and_scale_do_not_change_the_ink():
    house = DOODLES["house"]
    assert (ink_of([stroke * 64 - 5000 for stroke in house], 96) == ink_of(house, 96)).all()


@pytest.mark.parametrize("strokes", [[line((5, 5))], [line((5, 5), (5, 5))], [line((0, 3), (900, 3))]])
def test_a_dot_or_a_flat_line_is_centred(strokes):
    assert ink_of(strokes, 96)[47:49, 47:49].any()


def test_a_blank_page_has_no_ink():
    assert not ink_of(Image.new("RGB", (40, 30), "ivory"), 96).any()


def test_a_thick_pen_is_thinned():
    thin, thick = (ink_of(drawn(DOODLES["house"], pen=pen), 96).sum() for pen in (1, 16))
    assert thick == pytest.approx(thin, rel=0.2)


def test_the_shading_survives_a_gap_but_not_an_open_side():
    def middle(last):
        return shaded(ink_of([line((0, 0), (100, 0), (100, 100), (0, 100), (0, last))], 96))[48, 48]

    assert middle(0) < middle(8) < middle(20) < middle(100) == 255
