import datetime
import json

import openpyxl
import pytest

from emptyseat.data.diego.pair_files import Pair, read_pairs
from emptyseat.engine.errors import InputError

EXPECTED = [("7/4", "1,75", True), ("zéro", "2×5", False)]


def read(path, content=None, **options):
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    bad = []
    return list(read_pairs(path, bad.append, **options)), bad


def workbook(path, *sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("p.csv", 'a,b,same\n7/4,"1,75",true\nzéro,2×5,false\n'),
        (
            "p.csv",
            "Paires de 6e;;\r\n\r\nA ;B;Same\r\n7/4;1,75;VRAI\r\n;;\r\nzéro;2×5;FAUX\r\n".encode("cp1252"),
        ),
        ("p.csv", "\ufeffsame;note;b;a\noui;x;1,75;7/4\nsame;note;b;a\nnon;;2×5;zéro"),
        ("p.csv", "Carte A;Carte B;Même famille ?\n7/4;1,75;oui\nzéro;2×5;non\n".encode("cp1252")),
        ("p.csv", "Égales;2e carte;1ère carte\nvrai;1,75;7/4\nfaux;2×5;zéro\n"),
        ("p.csv", "carte n°1;carte n°2;égal;same\n7/4;1,75;non;oui\nzéro;2×5;oui;non\n"),
        ("p.json", json.dumps([{"Carte 1": a, "carte_2": b, "même": same} for a, b, same in EXPECTED])),
        ("p.txt", "a\tb\tsame\n7/4\t1,75\t1\nzéro\t2×5\t0\n".encode("utf-16")),
        ("p.jsonl", '{"a": "7/4", "b": "1,75", "same": true}\n{"A": "ze\u0301ro", "B": "2×5", "same": 0}'),
        ("p.json", json.dumps([{"a": a, "b": b, "same": same} for a, b, same in EXPECTED], indent=1)),
    ],
    ids=lambda value: "",
)
def test_pairs_are_the_same_however_they_were_saved(tmp_path, name, content):
    pairs, bad = read(tmp_path / name, content)
    assert ([(pair.a, pair.b, pair.same) for pair in pairs], bad) == (EXPECTED, [])


def test_a_row_has_its_own_locale_and_kind_or_the_default(tmp_path):
    pairs, _ = read(
        tmp_path / "p.tsv", "a\tb\tsame\tlocale\tkind\n1\t1\t1\tfr_BE\teasy\n1\t2\t0\n", locale="en"
    )
    assert pairs == [Pair("1", "1", True, "fr", "easy", 2), Pair("1", "2", False, "en", "", 3)]


def test_rows_joined_by_stray_quotes_are_a_bad_row(tmp_path):
    pairs, bad = read(tmp_path / "p.tsv", 'a\tb\tsame\n"1\t2\tfalse\n3"\t3\ttrue\n4"\t4\ttrue\n')
    assert [pair.a for pair in pairs] == ['4"'] and "stray quote" in str(bad[0])


def test_json_numbers_keep_their_digits(tmp_path):
    (pair,), _ = read(tmp_path / "p.jsonl", '{"a": 0.10000000000000000001, "b": 1.125, "same": false}')
    assert (pair.a, pair.b) == ("0,10000000000000000001", "1,125")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("07-avr,1.75,true,fr", "the date 07-avr"),
        ("1.75,04/07/2026,true,fr", "the date 04/07/2026"),
        (",1,true,fr", '"a" is missing'),
        ("1,1,maybe,fr", '"same" is "maybe"'),
        ("1,1,true,de", '"locale" is "de"'),
        ("1/10,0,1,true,fr", "decimal comma"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_goes_on(tmp_path, row, cause):
    pairs, (bad,) = read(tmp_path / "p.csv", f"a,b,same,locale\n{row}\n2,2,true,en\n")
    assert ([pair.row for pair in pairs], bad.where) == ([3], "row 2")
    assert cause in bad.reason


def test_an_unquoted_decimal_comma_is_not_taken_for_the_verdict(tmp_path):
    pairs, (bad,) = read(tmp_path / "p.csv", "a,b,same\n1/2,0,1,0\n")
    assert (pairs, bad.where) == ([], "row 2")


def test_a_workbook_as_a_teacher_fills_it(tmp_path):
    rows = [
        ["Paires"],
        ["a", "b", "same", "locale"],
        ["9/8", 1.125, True, "fr"],
        ["9/8", 1.125, 1, "en"],
        [datetime.date(2026, 4, 7), 1.75, True],
        [1 / 3, "2/6", True],
    ]
    pairs, bad = read(workbook(tmp_path / "p.xlsx", [["Read me first"]], rows))
    assert [(pair.b, pair.same) for pair in pairs] == [("1,125", True), ("1.125", True)]
    assert [row.where for row in bad] == ["row 5", "row 6"]
    assert "date" in bad[0].reason
    assert "0.333333333333333: a spreadsheet rounded" in bad[1].reason


def test_a_file_without_the_columns_is_refused(tmp_path):
    with pytest.raises(InputError, match="columns a, b and same"):
        read(tmp_path / "p.csv", "left,right,equal\n1,1,true\n")


def test_french_headings_choose_the_sheet_and_name_the_other_columns(tmp_path):
    rows = [
        ["Carte 1", "Carte 2", "Même valeur", "Langue", "Type", "Auteur"],
        ["1/2", "0.5", "oui", "anglais", "x", "Léa"],
    ]
    pairs, _ = read(workbook(tmp_path / "p.xlsx", [["Nom", "Note"], ["Léa", "12"]], rows))
    assert pairs == [Pair("1/2", "0.5", True, "en", "x", 2, "léa")]
