import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw

from emptyseat.models.dekalko.ink.pen_path import pen_path
from emptyseat.models.dekalko.raster import ink_of
from emptyseat.training.dekalko.simulation.paper_photos import (
    DESKS,
    KINDS,
    LIGHTS,
    RULINGS,
    bare_desk,
    paper_photo,
)


def strokes(*lines):
    return [np.array(line, np.float32).reshape(-1, 2) for line in lines]


def box(left, top, right, bottom):
    return [left, top, right, top, right, bottom, left, bottom, left, top]


FISH = strokes([0, 50, 30, 20, 70, 25, 120, 75, 125, 20, 70, 75, 30, 80, 0, 50], [25, 42, 28, 46])
SHAPES = {
    "door": strokes(box(0, 0, 70, 100), [55, 50, 58, 52]),
    "envelope": strokes(box(0, 0, 100, 70), [0, 0, 50, 40, 100, 0]),
    "picture frame": strokes(box(0, 0, 100, 90), box(15, 15, 85, 75)),
    "waffle": strokes(
        *([n, 0, n, 100] for n in range(0, 101, 20)), *([0, n, 100, n] for n in range(0, 101, 20))
    ),
    "ladder": strokes([0, 0, 0, 100], [40, 0, 40, 100], *([0, n, 40, n] for n in range(10, 100, 10))),
    "rain": strokes(
        [0, 25, 20, 0, 70, 3, 90, 25, 0, 25],
        *([x, y, x - 1, y + 4] for x in (15, 45, 75) for y in (40, 60, 80)),
    ),
    "line": strokes([0, 0, 100, 0]),
}


def on_screen(drawing, paper="white", pen="black", scale=3.6, corner=(20, 20), size=(400, 400)):
    picture = Image.new("RGBA", size, paper)
    for stroke in drawing:
        ImageDraw.Draw(picture).line([tuple(point) for point in stroke * scale + corner], pen, 3)
    return picture


def gap(picture, drawing):
    """How far the picture's ink strays from the drawing's, or the reverse, in pixels out of 96."""
    found, drawn = ink_of(picture, 96) > 60, ink_of(drawing, 96) > 60
    assert found.any()
    return max(
        cv2.distanceTransform((~one).astype(np.uint8), cv2.DIST_L2, 3)[other].max()
        for one, other in ((found, drawn), (drawn, found))
    )


@pytest.mark.parametrize(
    "kinds",
    [*([kind] for kind in KINDS), ["seyes", "wood", "shadow"], ["ruled", "holes", "uneven light"]],
    ids=str,
)
def test_a_photo_gives_the_drawing_alone(kinds):
    assert gap(paper_photo(FISH, kinds, np.random.default_rng(0)), FISH) < 8


@pytest.mark.parametrize("kind", [*RULINGS, *DESKS, *LIGHTS, "holes"])
def test_an_empty_sheet_has_no_ink(kind):
    assert not pen_path(paper_photo([], [kind], np.random.default_rng(2)), 96).any()


@pytest.mark.parametrize("kind", ["wood", "dark desk", "light desk"])
def test_a_bare_desk_has_no_ink(kind):
    desk = bare_desk(kind, np.random.default_rng(3))
    assert not pen_path(Image.fromarray((desk * 255).astype(np.uint8)), 96).any()


@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize(("paper", "pen"), [("white", "black"), ("#123", "white"), ("#0000", "black")])
def test_boxes_grids_and_small_parts_are_kept_on_a_screen(name, paper, pen):
    assert gap(on_screen(SHAPES[name], paper, pen), SHAPES[name]) < 3


@pytest.mark.parametrize("name", SHAPES)
def test_boxes_grids_and_small_parts_are_kept_in_a_photo(name):
    assert gap(paper_photo(SHAPES[name], ["shadow"], np.random.default_rng(4)), SHAPES[name]) < 4


@pytest.mark.parametrize("paper", ["white", "#0000"])
@pytest.mark.parametrize(
    "strays",
    [
        [box(1, 1, 798, 598)],
        [box(40, 30, 760, 570), box(50, 40, 750, 560)],
        [[798, 0, 798, 599], [0, 598, 799, 598]],
        [[760, 560, 763, 562]],
        [[0, y, 800, y] for y in range(10, 600, 30)],
    ],
    ids=["border", "double frame", "two sides", "speck", "ruling"],
)
def test_a_screenshot_gives_the_drawing_alone(strays, paper):
    picture = on_screen(strokes(*strays), paper, "#789", scale=1, corner=(0, 0), size=(800, 600))
    picture.alpha_composite(on_screen(FISH, "#0000", scale=2.5), (100, 100))
    assert gap(picture, FISH) < 3


def test_a_closely_cropped_filled_shape_is_no_desk():
    tree = [0, 399, 200, 0, 399, 399, 0, 399]
    picture = Image.new("RGB", (400, 500), "white")
    ImageDraw.Draw(picture).polygon([n + 100 * (index % 2) for index, n in enumerate(tree)], "green")
    assert gap(picture, strokes(tree)) < 4


def test_a_sheet_in_perspective_is_seen_from_above():
    sheet = np.asarray(on_screen(SHAPES["envelope"], scale=2.4, corner=(80, 110)).convert("RGB"))
    seen = np.array([[230, 60], [590, 130], [560, 530], [120, 440]], np.float32)
    warp = cv2.getPerspectiveTransform(strokes(box(0, 0, 400, 400))[0][:4], seen)
    photo = cv2.warpPerspective(sheet, warp, (800, 600), borderValue=(90, 60, 40))
    assert gap(Image.fromarray(photo), SHAPES["envelope"]) < 4


@pytest.mark.parametrize(
    "size", [(1, 1), (3, 2), (30_000, 1), (2, 9_000), (900, 160), (161, 163), (2_500, 500)]
)
def test_any_shape_of_picture_is_read(size):
    noise = np.random.default_rng(5).integers(0, 256, (size[1], size[0], 3), np.uint8)
    assert max(pen_path(Image.fromarray(noise), 96).shape) <= 98
