import base64
import re
import struct
import sys

import numpy as np
import pillow_heif
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oversized import png_that_claims
from own_cards import cut_out, is_upright, phone_photo, saved
from PIL import Image

from emptyseat.data import image_decoding
from emptyseat.data.images import from_base64, on_white, open_image, open_with_full_size
from emptyseat.engine.errors import InputError, LimitError


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "HEIF"])
def test_a_photo_stored_sideways_is_turned_and_loses_its_tags(kind):
    pillow_heif.register_heif_opener()
    image = open_image(phone_photo(kind))
    assert is_upright(image)
    assert not image.info and not image.getexif()
    assert open_with_full_size(phone_photo(kind), 50)[1] == (120, 200)


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("RGB", "BMP"), ("L", "JPEG"), ("1", "PNG"), ("CMYK", "JPEG"), ("P", "GIF"), ("RGBA", "PNG")],
)
def test_every_opaque_mode_is_read_as_rgb(mode, kind):
    image = open_image(saved(on_white(cut_out("black")).convert(mode), kind))
    assert image.mode == "RGB"
    assert max(image.getpixel((50, 45))) < 20 and min(image.getpixel((2, 2))) > 235


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_black_on_transparent_keeps_its_shape(mode):
    image = open_image(saved(cut_out("black").convert(mode)))
    assert on_white(image).tobytes() == on_white(cut_out("black")).tobytes()
    assert image.mode == "RGBA"


def test_sixteen_bit_grey_is_scaled_not_clipped():
    scan = Image.fromarray(np.array([[0, 32896, 65535]], np.uint16))
    assert np.asarray(open_image(saved(scan)))[0, :, 0].tolist() == [0, 128, 255]


def test_fit_shrinks_and_never_enlarges():
    assert open_image(phone_photo(), fit=50).size == (30, 50)
    assert open_image(phone_photo(), fit=500).size == (120, 200)


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("side", [8001, 10_000, 100_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    with pytest.raises(LimitError, match="64,000,000 pixels"):
        open_image(from_base64(png_that_claims(side, side)))


@pytest.mark.parametrize(
    "content", [b"", b"<svg/>", saved(cut_out())[:90], saved(on_white(cut_out()), "EPS")]
)
def test_what_is_no_picture_is_refused(content):
    with pytest.raises(InputError, match="damaged"):
        open_image(content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.png"):
        open_image(tmp_path / "gone.png")


def test_heic_without_its_extra_says_what_to_install(monkeypatch):
    monkeypatch.setattr(image_decoding, "_heic_is_installed", lambda: False)
    with pytest.raises(InputError, match=r"emptyseat\[heic\]"):
        open_image(b"\0\0\0\x18ftypheic" + bytes(20))


@pytest.mark.filterwarnings("ignore::UserWarning")
@settings(max_examples=60)
@given(st.sampled_from([saved(cut_out()), phone_photo()]), st.integers(0, 300), st.binary(max_size=4))
def test_a_damaged_file_is_read_or_refused(content, place, damage):
    try:
        assert open_image(content[:place] + damage + content[place + len(damage) :]).mode in ("RGB", "RGBA")
    except InputError as error:
        assert error.code in ("bad_image", "too_many_pixels")


@pytest.mark.parametrize("copies", [1, 2, 3, 3001])
def test_base64_as_front_ends_write_it(copies):
    content = bytes(range(256)) * copies
    plain = base64.b64encode(content).decode()
    wrapped, url_safe = base64.encodebytes(content).decode(), base64.urlsafe_b64encode(content).decode()
    for text in (plain, wrapped, url_safe.rstrip("="), f" DATA:image/png;base64,{plain.replace('+', '%2B')}"):
        assert from_base64(text) == content


@pytest.mark.parametrize(
    ("text", "cause"), [("é!", "neither"), ("https://example.org/a.png", "never fetched")]
)
def test_other_text_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        from_base64(text)


def noise(mode="RGB", size=(203, 131)):
    return Image.fromarray(np.random.default_rng(0).integers(0, 256, (*size[::-1], 3), np.uint8)).convert(
        mode
    )


JPEGS = {
    "plain": saved(noise(), "JPEG"),
    "grey": saved(noise("L"), "JPEG"),
    "progressive": saved(noise(), "JPEG", progressive=True),
    "restarts": saved(noise(), "JPEG", restart_marker_rows=1),
    "phone": phone_photo(),
}


@pytest.mark.parametrize("kind", JPEGS)
@pytest.mark.parametrize("fit", [None, 50])
@pytest.mark.parametrize("lost", [1, 2])
def test_a_jpeg_that_lacks_only_its_end_marker_is_read(kind, fit, lost):
    assert open_image(JPEGS[kind][:-lost], fit=fit) == open_image(JPEGS[kind], fit=fit)


@pytest.mark.parametrize("kind", JPEGS)
@pytest.mark.parametrize("fit", [None, 100])
def test_a_jpeg_cut_short_is_refused_even_between_two_scans_or_rows(kind, fit):
    content = JPEGS[kind]
    between = [marker.start() for marker in re.finditer(rb"\xff[\xc4\xd0-\xd7\xda]", content)]
    for cut in (*between, len(content) // 2, len(content) - 40):
        with pytest.raises(InputError, match="damaged"):
            open_image(content[:cut], fit=fit)


def test_a_picture_shrunk_in_bands_has_no_seams():
    picture = noise(size=(1800, 1201))
    assert open_image(saved(picture, "BMP"), fit=600) == picture.reduce(3)


def test_one_endless_column_is_refused_from_the_header():
    with pytest.raises(LimitError, match="a side of more than 65,535"):
        open_image(from_base64(png_that_claims(1, 64_000_000)), fit=512)


@pytest.mark.parametrize(
    ("mode", "size", "kind"), [("RGB", (8064, 6048), "JPEG"), ("I;16", (8000, 8000), "PNG")]
)
def test_the_largest_pictures_are_read_within_the_bound(mode, size, kind):
    image, full_size = open_with_full_size(saved(Image.new(mode, size), kind, compress_level=1), 2048)
    assert (image.width, full_size) == (2048, size)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the memory is watched, and not refused")
def test_a_small_file_whose_decoder_wants_too_much_is_refused():
    content = bytearray(saved(Image.new("CMYK", (8, 8)), "JPEG", progressive=True))
    struct.pack_into(">HH", content, content.index(b"\xff\xc2") + 5, 8000, 8000)
    with pytest.raises(InputError, match="400 MB"):
        open_image(bytes(content), fit=512)
