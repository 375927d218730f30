import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from own_cards import as_csv, as_workbook, cut_out, saved

from emptyseat.data.sheets import MAX_LINE, Row, looks_like_date, read_rows
from emptyseat.engine.errors import InputError, LimitError

TABLE = [("nom", "valeur"), ("éléphant", "1,75"), ('un "zèbre"; rayé', "2,5")]


def cells(source, **options):
    return [row.cells for row in read_rows(source, **options)]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252", "mac-roman"])
def test_separators_and_encodings(separator, encoding):
    assert cells(as_csv(TABLE, separator, encoding)) == TABLE


@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b"\r"])
def test_rows_keep_the_numbers_that_a_spreadsheet_shows(ending):
    text = b'sep=;\nTitle;;\n\n a ; "b";\n;;\n"two\nlines";c\nd\n'.replace(b"\n", ending)
    expected = [Row(1, ("Title",)), Row(3, ("a", "b")), Row(5, ("two\nlines", "c")), Row(6, ("d",))]
    assert list(read_rows(text)) == expected


@pytest.mark.parametrize("text", [b'a;b\n"5;a\nb;c\n', b'a;b\n"5;a\nb;"c"\n'])
def test_a_quote_that_never_closes_is_named_by_its_row(text):
    with pytest.raises(InputError, match="row 2: a cell opens with a quote"):
        cells(text)


def test_windows_text_far_down_a_file():
    assert cells(b"a,b\n" * 20_000 + "é,œ".encode("cp1252"))[-1] == ("é", "œ")


def test_a_large_file_that_changes_its_encoding_is_named_by_its_line():
    with pytest.raises(InputError, match="line 1101"):
        cells(("é" * 500 + "\n").encode() * 1100 + "é".encode("cp1252"))


@pytest.mark.parametrize("text", ["à;à;à", "½;¾;×;÷", "👩🔧;✅", "沉佬;Тузу", "1/2;;;;;%;^^"])
def test_utf_8_is_never_taken_for_another_encoding(text):
    assert cells(text.encode()) == [tuple(text.split(";"))]


def test_a_workbook_as_a_file_and_as_an_upload(tmp_path):
    content = as_workbook([[], ["7/4", 3, 0.1 + 0.2, 1e-7, datetime.date(2026, 4, 7)]])
    (tmp_path / "misnamed.csv").write_bytes(content)
    for source in (content, tmp_path / "misnamed.csv"):
        rows = list(read_rows(source, decimal_mark=","))
        assert rows == [Row(2, ("7/4", "3", "0,3", "0,0000001", "2026-04-07"))]


def test_a_sheet_of_notes_before_the_table_is_passed_over():
    assert cells(as_workbook(TABLE, notes=["Read me", "Made in May"])) == TABLE


@pytest.mark.parametrize(
    "content", [saved(cut_out()), b"PK\x03\x04 cut short", b"\xd0\xcf\x11\xe0 cut short"]
)
def test_what_is_no_sheet_is_named(content):
    with pytest.raises(InputError, match=r"mine\.csv") as caught:
        cells(content, name="mine.csv")
    assert caught.value.code == "not_a_sheet"


def test_an_endless_line_is_refused():
    with pytest.raises(LimitError):
        cells(b"1" * (MAX_LINE + 1))


@given(st.binary(max_size=40) | st.text('a1,;\t" \r\n\ufeff', max_size=40).map(str.encode))
def test_any_bytes_are_read_or_refused(content):
    try:
        assert all(row.cells[-1] for row in read_rows(content))
    except InputError as error:
        assert error.code == "not_a_sheet"


def test_dates_are_told_from_cards():
    assert all(map(looks_like_date, ["07-avr", "4-Jul", "janv-25", "02-févr.", "07/04/2026", "2026-04-07"]))
    assert not any(map(looks_like_date, ["7/4", "1/2/3", "12-5", "sept quarts", "2026"]))


def test_a_tsv_cell_may_hold_a_line_break_or_a_quote():
    assert cells(b'a\t5"\n"un\ndemi"\t0,5\n') == [("a", '5"'), ("un\ndemi", "0,5")]


def test_a_code_fence_is_no_row():
    assert cells(b"```csv\na,b\n```\n") == [("a", "b")]
