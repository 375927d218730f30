import gzip
import json

import numpy as np
import pytest
from made_up_sets import picture, shape_rows, write_rows

from emptyseat.data import json_lines
from emptyseat.data.dekalko.drawing_sets import read_drawings
from emptyseat.engine.errors import InputError

STROKES = [[[0, 10.5, 200], [5, 6, 7]], [[1], [2]]]
ROWS = [{"word": "éléphant", "drawing": STROKES}, {"word": "hot dog", "drawing": STROKES}]
LINES = [json.dumps(row, ensure_ascii=False) for row in ROWS]
TEXT = "\n".join(LINES) + "\n"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" {}><path d="M10 10H90V70Z" fill="none" stroke="black"/></svg>'


def read(path):
    bad = []
    return list(read_drawings(path, bad.append)), bad


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode(),
        gzip.compress(TEXT.encode()),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("cp1252"),
        TEXT.replace("\n", "\r\n\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace("é", "e\u0301").replace("hot dog", " hot_dog ").encode(),
        TEXT.replace("word", "label").replace("drawing", "strokes").encode(),
        ("# made by hand\n" + ",\n".join(LINES)).encode(),
        f"```json\n{TEXT}\n```".encode(),
        json.dumps(ROWS).encode(),
        json.dumps(ROWS, indent=2).encode("utf-8-sig"),
        json.dumps([row | {"version": 1, "source": "emptyseat"} for row in ROWS]).encode(),
    ],
    ids=lambda content: "",
)
def test_strokes_are_the_same_however_they_were_saved(tmp_path, content):
    (tmp_path / "set.ndjson").write_bytes(content)
    samples, bad = read(tmp_path / "set.ndjson")
    assert [(each.label, each.drawing) for each in samples] == [("éléphant", STROKES), ("hot dog", STROKES)]
    assert bad == []


def test_the_times_of_raw_strokes_are_left_out(tmp_path):
    row = {"word": "cat", "recognized": False, "drawing": [[[1.5, 2], [3, 4], [0, 17, 40]]]}
    (sample,), _ = read(write_rows(tmp_path / "raw.ndjson", [row]))
    assert sample.drawing == [[[1.5, 2], [3, 4]]]


def test_an_array_longer_than_a_chunk_is_read_whole(tmp_path):
    rows = shape_rows(100)
    (tmp_path / "set.json").write_text(json.dumps(rows, indent=1))
    samples, bad = read(tmp_path / "set.json")
    assert ([each.drawing for each in samples], bad) == ([row["drawing"] for row in rows], [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("not json", "not one JSON object"),
        ("[" * 3000, "not one JSON object"),
        ('{"drawing": [[[1], [2]]]}', 'no "word"'),
        ('{"word": " ", "drawing": [[[1], [2]]]}', "label is empty"),
        (json.dumps({"word": "x" * 101, "drawing": STROKES}), "longer than 100"),
        ('{"word": "cat", "drawing": [[[], []]]}', "no strokes"),
        ('{"word": "cat", "drawing": [[[1, 2], [3]]]}', "Stroke 1"),
        ('{"word": "cat", "drawing": [[[NaN], [3]]]}', "finite"),
        ('{"version": 2, "word": "cat", "picture": "…"}', "Upgrade"),
        ("x" * 12_000, "over 5,000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_row_is_named_and_the_rest_goes_on(tmp_path, monkeypatch, line, cause):
    monkeypatch.setattr(json_lines, "MAX_ROW_CHARACTERS", 5000)
    (tmp_path / "set.ndjson").write_bytes(f"{LINES[0]}\n{line}\n{LINES[1]}".encode())
    samples, (bad,) = read(tmp_path / "set.ndjson")
    assert [each.where for each in samples] == ["set.ndjson row 1", "set.ndjson row 3"]
    assert bad.where == "set.ndjson row 2"
    assert cause in bad.reason


@pytest.mark.parametrize("pack", [lambda text: gzip.compress(text.encode()), str.encode])
def test_a_download_cut_short_gives_what_it_has_and_says_so(tmp_path, pack):
    whole = pack(json.dumps(shape_rows(500)))
    (tmp_path / "set.json.gz").write_bytes(whole[: len(whole) // 2])
    samples, (bad,) = read(tmp_path / "set.json.gz")
    assert 0 < len(samples) < 2000
    assert "cut short" in bad.reason


def test_a_stem_stands_for_its_shards_and_for_no_other_file(tmp_path):
    for name in ("train-0.ndjson", "train-1.ndjson", "train-old.ndjson", "training.ndjson"):
        write_rows(tmp_path / name, ROWS[:1])
    samples, _ = read(tmp_path / "train")
    assert [each.where for each in samples] == ["train-0.ndjson row 1", "train-1.ndjson row 1"]
    with pytest.raises(InputError, match="no file or folder"):
        read(tmp_path / "test")


@pytest.mark.parametrize(
    "saved",
    [
        lambda ink: ink.reshape(2, 784),
        lambda ink: 255 - ink,
        lambda ink: (ink / 255).astype(">f4")[..., None],
        lambda ink: ink > 0,
    ],
)
def test_bitmaps_become_dark_ink_on_white_named_by_their_file(tmp_path, saved):
    ink = np.zeros((2, 28, 28), np.uint8)
    ink[:, 5, 3:20] = 255
    np.save(tmp_path / "full_numpy_bitmap_hot dog.npy", saved(ink))
    samples, bad = read(tmp_path)
    assert ([each.label for each in samples], bad) == (["hot dog", "hot dog"], [])
    assert (np.asarray(samples[1].drawing.convert("L")) == 255 - ink[1]).all()


class LeavesAMark:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return self.path.touch, ()


def test_no_pickle_is_loaded(tmp_path):
    objects = np.array([LeavesAMark(tmp_path / "mark")])
    np.save(tmp_path / "cat.npy", objects)
    np.savez(tmp_path / "dog.npz", train=objects)
    samples, bad = read(tmp_path)
    assert samples == []
    assert ["never loaded" in row.reason for row in bad] == [True, True]
    assert not (tmp_path / "mark").exists()


def test_arrays_that_are_not_bitmaps_are_named(tmp_path):
    np.save(tmp_path / "a.npy", np.ones((5, 3)))
    np.save(tmp_path / "b.npy", np.asfortranarray(np.eye(784)[:2]))
    np.save(tmp_path / "c.npy", np.eye(784, dtype=np.uint8)[:3])
    (tmp_path / "c.npy").write_bytes((tmp_path / "c.npy").read_bytes()[:-1])
    np.save(tmp_path / "d.npy", np.zeros((1, 784)))
    (tmp_path / "e.npy").write_text("hello")
    samples, bad = read(tmp_path)
    assert [each.where for each in samples] == ["c.npy[0]", "c.npy[1]"]
    causes = ["shape (5, 3)", "Fortran", "2 of its 3", "blank", "not a NumPy"]
    assert all(cause in row.reason for cause, row in zip(causes, bad, strict=True))


def test_a_folder_of_pictures_by_label(tmp_path):
    cat, dog = tmp_path / "cat", tmp_path / "hot_dog"
    cat.mkdir()
    dog.mkdir()
    drawn = picture(STROKES)
    for path in (cat / "1.png", cat / "2.JPG", cat / "._1.png", tmp_path / "loose.png"):
        drawn.save(path)
    (dog / "1.svg").write_text(SVG.format('viewBox="0 0 100 80"'))
    for path in (dog / "2.svg", dog / "3.png", dog / "4.pdf", dog / "Thumbs.db", tmp_path / "README.md"):
        path.write_text("hello")
    (dog / "loop").symlink_to(tmp_path)
    samples, bad = read(tmp_path)
    assert [(each.label, each.where) for each in samples] == [
        ("cat", "cat/1.png"),
        ("cat", "cat/2.JPG"),
        ("hot dog", "hot_dog/1.svg"),
    ]
    assert [row.where for row in bad] == ["hot_dog/2.svg", "hot_dog/3.png", "hot_dog/4.pdf", "loose.png"]


@pytest.mark.parametrize(
    "size", ["", 'width="21cm" height="29.7cm"', 'viewBox="0 0 100 80" width="1e7" height="8e6"']
)
def test_an_svg_of_any_size_is_drawn_at_a_bounded_one(tmp_path, size):
    (tmp_path / "cat").mkdir()
    (tmp_path / "cat/1.svg").write_text(SVG.format(size))
    (sample,), _ = read(tmp_path)
    assert max(sample.drawing.size) == 800
    darkest, lightest = sample.drawing.convert("L").getextrema()
    assert (darkest < 160, lightest) == (True, 255)
