"""The cells of the visible sheets of an .xlsx, .xls or .ods file."""

import io
import re
import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import openpyxl
import xlrd

from emptyseat.data.workbooks.shown import shown, with_decimal_mark

Cells = Iterator[tuple[int, int, str]]

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)


def visible_sheets(content: bytes, decimal_mark: str) -> Iterator[tuple[str, Cells]]:
    if not content.startswith(b"PK"):
        return _xls_sheets(content, decimal_mark)
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if "content.xml" in archive.namelist():
            return _ods_sheets(ElementTree.fromstring(archive.read("content.xml")), decimal_mark)
    return _xlsx_sheets(content, decimal_mark)


def _xlsx_sheets(content: bytes, decimal_mark: str) -> Iterator[tuple[str, Cells]]:
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    if not book.worksheets:
        raise ValueError("no sheet")
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # some programs state a wrong size, and cells past it would be lost
            filled = (cell for row in sheet.iter_rows() for cell in row if cell.value is not None)
            yield (
                sheet.title,
                ((c.row, c.column, shown(c.value, c.number_format, decimal_mark)) for c in filled),
            )


def _xls_sheets(content: bytes, decimal_mark: str) -> Iterator[tuple[str, Cells]]:
    book = xlrd.open_workbook(
        file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )

    def cells(sheet: xlrd.sheet.Sheet) -> Cells:
        for row in range(sheet.nrows):
            for column, cell in enumerate(sheet.row(row)):
                value = cell.value
                if cell.ctype == xlrd.XL_CELL_DATE:
                    value = xlrd.xldate_as_datetime(value, book.datemode)
                elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
                    value = bool(value)
                elif cell.ctype == xlrd.XL_CELL_ERROR:
                    value = xlrd.error_text_from_code[value]
                if value != "":
                    code = book.format_map[book.xf_list[cell.xf_index].format_key].format_str
                    yield row + 1, column + 1, shown(value, code, decimal_mark)

    return ((sheet.name, cells(sheet)) for sheet in book.sheets() if not sheet.visibility)


def _ods_sheets(document: Element, decimal_mark: str) -> Iterator[tuple[str, Cells]]:
    hidden = {
        style.get(f"{_STYLE}name")
        for style in document.iter(f"{_STYLE}style")
        if style.find(f"{_STYLE}table-properties[@{_TABLE}display='false']") is not None
    }
    for table in document.iterfind(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table"):
        if table.get(f"{_TABLE}style-name") not in hidden:
            yield table.get(f"{_TABLE}name", ""), _ods_cells(table, decimal_mark)


def _ods_cells(table: Element, decimal_mark: str) -> Cells:
    """Equal neighbours are stored once, with a count."""
    top = 1
    for row in table.iter(f"{_TABLE}table-row"):
        left, runs = 1, []
        for cell in row:
            width = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            if cell.tag == f"{_TABLE}table-cell" and (text := _ods_shown(cell, decimal_mark)):
                runs.append((range(left, left + width), text))
            left += width
        height = int(row.get(f"{_TABLE}number-rows-repeated", 1))
        for number in range(top, top + height) if runs else ():
            yield from ((number, column, text) for columns, text in runs for column in columns)
        top += height


def _ods_shown(cell: Element, decimal_mark: str) -> str:
    """OpenDocument stores the text that a cell shows, beside its value."""
    text = "\n".join(map(_ods_text, cell.iterfind(f"{_TEXT}p")))
    kind = cell.get(f"{_OFFICE}value-type")
    if kind in ("float", "percentage", "currency"):
        value = float(cell.get(f"{_OFFICE}value", 0))
        if not text:
            return shown(value, "General", decimal_mark)
        return with_decimal_mark(text, value * 100 if "%" in text else value, decimal_mark)
    if kind == "date" and not re.fullmatch(r"\d+/\d+", text):
        return cell.get(f"{_OFFICE}date-value", text)
    return cell.get(f"{_OFFICE}boolean-value", text)


def _ods_text(element: Element) -> str:
    if element.tag in (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"):
        return " "
    return (element.text or "") + "".join(_ods_text(child) + (child.tail or "") for child in element)
