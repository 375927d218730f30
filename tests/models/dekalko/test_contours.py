import json
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw
from traced_things import DOOR, WALLS, WINDOW, box, house, in_a_garden, line, strays

from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.drawing import length
from emptyseat.models.dekalko.tracer.contours import Contours, contours_of, find_contours

OUTLINE = line(*WALLS, WALLS[0])


def test_a_cut_out_gives_its_outline_then_its_hole_then_its_inner_line():
    contours = find_contours(house())
    walls, window = contours.outline
    assert contours.size == (480, 400)
    assert strays([walls], [OUTLINE]).max() < 4 and strays([OUTLINE], [walls]).max() < 5
    assert strays([window], [box(*WINDOW)]).max() < 4
    assert strays(contours.inner, [box(*DOOR)]).max() < 5


def test_no_line_is_drawn_twice():
    three_sides_of_the_door = 120 + 70 + 120
    assert length(find_contours(house()).inner) == pytest.approx(three_sides_of_the_door, rel=0.15)


def test_the_colour_under_transparent_pixels_changes_nothing():
    assert find_contours(house((0, 0, 0))) == find_contours(house((0, 255, 0)))


@pytest.mark.parametrize("mode", ["LA", "P"])
def test_other_kinds_of_transparency_are_masks_too(mode):
    assert strays(find_contours(house().convert(mode)).outline[:1], [OUTLINE]).max() < 4


@pytest.mark.parametrize("zoom", [0.25, 5])
def test_lines_are_in_the_photos_pixels_at_any_resolution(zoom):
    image = house().resize((int(480 * zoom), int(400 * zoom)), Image.Resampling.NEAREST)
    contours = find_contours(image)
    assert contours.size == image.size
    assert strays([contours.outline[0] / zoom], [OUTLINE]).max() < 7


def test_a_thin_part_stays_and_a_speck_goes():
    image = house()
    ImageDraw.Draw(image).line([(340, 200), (460, 200)], "black", 2)
    ImageDraw.Draw(image).ellipse((400, 300, 404, 304), "black")
    outline = find_contours(image).outline
    assert len(outline) == 2 and outline[0][:, 0].max() > 455


def test_a_border_between_two_parts_comes_before_their_grain():
    shades = np.random.default_rng(0).normal(100, 15, (300, 300)) + 60 * (np.arange(300) >= 150)
    picture = Image.fromarray(shades.clip(0, 255).astype(np.uint8))
    first = contours_of(picture, np.ones((300, 300), bool)).inner[:1]
    assert np.median(strays(first, [line((150, 0), (150, 300))])) < 3 and length(first) > 200


@pytest.mark.parametrize("rounded_corners", [False, True])
def test_the_subject_of_a_photo_is_found(rounded_corners):
    photo = in_a_garden(house())
    if rounded_corners:
        frame = Image.new("L", photo.size)
        ImageDraw.Draw(frame).rounded_rectangle((0, 0, *photo.size), 30, 255)
        photo.putalpha(frame)
    assert np.median(strays([OUTLINE], find_contours(photo).outline)) < 6


def test_a_thin_handle_on_a_plain_table_is_part_of_the_subject():
    photo = Image.new("RGB", (480, 400), "wheat")
    ImageDraw.Draw(photo).pieslice((100, 40, 380, 300), 180, 360, "navy")
    ImageDraw.Draw(photo).line([(240, 170), (240, 360)], "navy", 7)
    assert find_contours(photo).outline[0][:, 1].max() > 345


@pytest.mark.parametrize("mode, colour", [("RGB", "white"), ("L", 0), ("RGBA", (9, 9, 9, 0))])
def test_a_blank_picture_has_no_lines(mode, colour):
    assert find_contours(Image.new(mode, (200, 100), colour)).plain() == []


@pytest.mark.parametrize("size", [(1, 1), (2, 3), (3000, 1), (2, 900)])
@pytest.mark.parametrize("channels", [3, 4])
def test_odd_sizes_stay_on_the_photo(size, channels):
    pixels = np.random.default_rng(0).integers(256, size=(*size[::-1], channels), dtype=np.uint8)
    contours = find_contours(Image.fromarray(pixels))
    assert contours.size == size
    assert all((stroke >= 0).all() and (stroke < size).all() for stroke in contours.plain())


def test_a_mask_of_another_size_is_refused():
    with pytest.raises(InputError, match="size"):
        contours_of(house(), np.ones((4, 4)))


def test_stored_contours_come_back():
    contours = find_contours(house())
    back = Contours.from_bytes(contours.to_bytes())
    assert back.size == contours.size and len(back.outline) == len(contours.outline)
    np.testing.assert_allclose(np.concatenate(back.plain()), np.concatenate(contours.plain()), atol=0.06)
    assert len({back, Contours.from_bytes(contours.to_bytes())}) == 1


def stored(**fields):
    return zlib.compress(
        json.dumps({"version": 1, "size": [9, 9], "outline": [], "inner": [], **fields}).encode()
    )


@pytest.mark.parametrize(
    "content, code",
    [
        (stored(version=2), "newer_version"),
        (b"", "bad_contours"),
        (stored()[:20], "bad_contours"),
        (stored(size=[0, 0]), "bad_contours"),
        (stored(outline=[[1, 2, 3]]), "bad_contours"),
        (stored(outline=[[]]), "bad_contours"),
        (stored(inner=[[1, float("nan")]]), "bad_contours"),
    ],
)
def test_newer_or_damaged_contours_are_refused(content, code):
    with pytest.raises(InputError) as refusal:
        Contours.from_bytes(content)
    assert refusal.value.code == code
