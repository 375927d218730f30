import datetime
import io
import zipfile

import openpyxl
import pytest
import xlwt
from own_cards import FAMILIES, as_workbook

from emptyseat.data.diego.deck_file import card_texts, deck_from_sheet
from emptyseat.data.sheets import Row, read_rows
from emptyseat.data.workbooks.shown import shown, with_decimal_mark
from emptyseat.engine.errors import LimitError

APRIL_7 = datetime.datetime(2026, 4, 7)
FORMATTED = [
    (0.5, "# ?/?"),
    (0.5, "General"),
    (0.5, "0%"),
    (APRIL_7, "d/m"),
    (APRIL_7, "d-mmm"),
    ("2/4", "@"),
]


def xlsx():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.sheet_state = "hidden"
    for _ in range(2):
        book.active.append(["old", "cards"])
    sheet = book.create_sheet()
    for column, (value, code) in enumerate(FORMATTED, start=1):
        sheet.cell(2, column, value).number_format = code
    book.active = 1
    book.save(file)
    return file.getvalue()


def xls():
    book, file = xlwt.Workbook(), io.BytesIO()
    hidden, sheet = book.add_sheet("old"), book.add_sheet("new")
    hidden.visibility = 1
    for place in range(4):
        hidden.write(*divmod(place, 2), "old")
    for column, (value, code) in enumerate(FORMATTED):
        sheet.write(1, column, value, xlwt.easyxf(num_format_str=code))
    book.save(file)
    return file.getvalue()


def ods(rows=None):
    def cell(kind, value, text):
        return (
            f'<table:table-cell office:value-type="{kind}" {value}><text:p>{text}</text:p></table:table-cell>'
        )

    half, day = 'office:value="0.5"', 'office:date-value="2026-04-07"'
    rows = rows or (
        "<table:table-row/><table:table-row>"
        f"{cell('float', half, '<text:s/>1/2')}{cell('float', half, '0.5')}"
        f"{cell('percentage', half, '50 %')}{cell('date', day, '7/4')}{cell('date', day, '07/04/26')}"
        f"{cell('string', '', '2<text:span>/</text:span>4')}</table:table-row>"
        '<table:table-row table:number-rows-repeated="1048574">'
        '<table:table-cell table:number-columns-repeated="16384"/></table:table-row>'
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "style", "table", "text")
    )
    content = f"""<office:document-content {spaces}><office:automatic-styles>
    <style:style style:name="ta2"><style:table-properties table:display="false"/></style:style>
    </office:automatic-styles><office:body><office:spreadsheet>
    <table:table table:name="old" table:style-name="ta2"><table:table-row table:number-rows-repeated="2">
    {cell("string", "", "old") * 2}</table:table-row></table:table>
    <table:table table:name="new">{rows}</table:table>
    </office:spreadsheet></office:body></office:document-content>"""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("content.xml", content)
    return file.getvalue()


@pytest.mark.parametrize("workbook", [xlsx, xls, ods])
def test_the_visible_sheet_is_read_as_it_is_shown(workbook):
    rows = list(read_rows(workbook(), decimal_mark=","))
    assert rows == [Row(2, ("1/2", "0,5", "50 %", "7/4", "2026-04-07", "2/4"))]


@pytest.mark.parametrize(
    ("value", "code", "french", "english"),
    [
        (1.75, r"#\ ?/?", "1 3/4", "1 3/4"),
        (1.75, '#" "??/??', "1 3/4", "1 3/4"),
        (-1.75, "?/?", "-7/4", "-7/4"),
        (1 / 3, "# ???/???", "1/3", "1/3"),
        (0.5, "# ?/8", "4/8", "4/8"),
        (0.5, "??/100", "50/100", "50/100"),
        (2, "# ?/?", "2", "2"),
        (0.125, "0.00%", "12,50 %", "12.50%"),
        (0.125, "0%", "13 %", "13%"),
        (1, r"0\ %", "100 %", "100 %"),
        (50, '0" %"', "50 %", "50 %"),
        (1.25, "0.000", "1,250", "1.250"),
        (1.25, "0.0##", "1,25", "1.25"),
        (1250, "#,##0", "1 250", "1,250"),
        (-0.5, "0.0_);[Red]-0.0", "-0,5", "-0.5"),
        (1250, "0.00E+00", "1,25E+03", "1.25E+03"),
        (5, 'General" dixièmes"', "5 dixièmes", "5 dixièmes"),
        (0.5, r"0.00\ [$€-40C]", "0,50 €", "0.50 €"),
        (1e300, "General", "1" + "0" * 300, "1" + "0" * 300),
        (True, "General", "True", "True"),
    ],
    ids=lambda each: str(each)[:12],
)
def test_number_formats(value, code, french, english):
    assert (shown(value, code, ","), shown(value, code, ".")) == (french, english)


def test_a_shown_comma_is_settled_by_the_cells_value():
    assert with_decimal_mark("1,250", 1.25, ".") == "1.250"
    assert with_decimal_mark("1,250", 1250, ",") == "1 250"
    assert with_decimal_mark("-1,250.5", -1250.5, ",") == "-1 250,5"


def test_a_far_cell_on_another_sheet_stops_nothing_and_that_sheet_is_named():
    book, file, others = openpyxl.load_workbook(io.BytesIO(as_workbook(FAMILIES))), io.BytesIO(), []
    book.create_sheet("Brouillon")["XFD1048576"] = "x"
    book.save(file)
    assert card_texts(deck_from_sheet(file.getvalue(), "fr", on_passed_over=others.append)) == FAMILIES
    assert [(cell.text, cell.is_sheet) for cell in others] == [("Brouillon", True)]


def test_a_far_cell_on_the_sheet_itself_is_read_or_named():
    assert list(read_rows(as_workbook([["a"]], B1000000="x")))[-1] == Row(1_000_000, ("", "x"))
    with pytest.raises(LimitError, match="row 3, column 16384"):
        list(read_rows(as_workbook([["a"]], XFD3="x")))


def test_a_small_file_that_fills_endless_cells_is_refused():
    text = f"<text:p>{'x' * 999}</text:p>"
    cell = f'<table:table-cell table:number-columns-repeated="999">{text}</table:table-cell>'
    with pytest.raises(LimitError, match="too large"):
        list(read_rows(ods(f'<table:table-row table:number-rows-repeated="999999">{cell}</table:table-row>')))
