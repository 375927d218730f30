import pytest
from own_cards import as_workbook

from emptyseat.data.dekalko.label_lists import read_labels
from emptyseat.engine.errors import InputError

LABELS = ["vélo", "hot dog", "word"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "vélo\r\n\r\nhot_dog\r\nword\r\n"),
        ("a.txt", "Labels :\nvélo\nhot dog\nword"),
        ("a.txt", "# for May\nvélo\nhot dog\nword"),
        ("a.txt", "vélo, hot dog, word\n"),
        ("a.txt", "0\tvélo\n1\thot dog\n2\tword"),
        ("a.csv", "Ma liste\n\nÉtiquette\nvélo\nhot dog\nword"),
        ("a.csv", "vélo;;\nhot dog;;\nword;;"),
        ("a.csv", "vélo,12\nhot dog,7\nword,3"),
        ("a.csv", "Ma liste\nid,note,class_name\n1,x,vélo\n2,,hot dog\nid,note,class_name\n3,,word"),
    ],
)
def test_a_file_gives_its_labels_and_not_its_header(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    assert read_labels(str(tmp_path / name)) == LABELS


def test_a_workbook_gives_its_column_of_labels(tmp_path):
    (tmp_path / "a.xlsx").write_bytes(as_workbook([["n", "Label"], *enumerate(LABELS)]))
    assert read_labels(str(tmp_path / "a.xlsx")) == LABELS


@pytest.mark.parametrize("header", ["", "label\n"])
def test_a_line_keeps_its_commas(tmp_path, header):
    (tmp_path / "a.txt").write_text(f"{header}cat\ntench, a fish\n")
    assert read_labels(str(tmp_path / "a.txt")) == ["cat", "tench, a fish"]


def test_labels_may_be_listed():
    assert read_labels("cat, dog," * 100) == ["cat", "dog"] * 100
    assert read_labels("St. Bernard", "label", "AC/DC,") == ["St. Bernard", "label", "AC/DC"]


@pytest.mark.parametrize("name", ["lables.txt", "L.XLSX", "a.json", "lists/mine", r"C:\mine", "cat,more.csv"])
def test_a_missing_file_is_no_label(name):
    with pytest.raises(InputError, match="no file of labels"):
        read_labels("cat", name)


def test_a_file_with_only_a_header_is_refused(tmp_path):
    (tmp_path / "a.txt").write_text("label\n")
    with pytest.raises(InputError, match="holds no label"):
        read_labels(str(tmp_path / "a.txt"))
