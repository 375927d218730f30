"""Reads labelled pairs of Diego cards from CSV, TSV, JSON Lines or a workbook, one at a time."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from emptyseat.data.bad_rows import BadRow, OnBadRow
from emptyseat.data.json_lines import json_lines, plain_suffix
from emptyseat.data.sheets import heading, looks_like_date, read_rows
from emptyseat.engine.diego.notation import Locale
from emptyseat.engine.errors import InputError
from emptyseat.engine.locales import language_of

_REQUIRED = ("a", "b", "same")
_HEADINGS = {
    "a": r"(carte|card) ?(a|(n|no)? ?1)|(premiere|1 ?e?re) carte|first card",
    "b": r"(carte|card) ?(b|(n|no)? ?2)|(deuxieme|seconde|2 ?(e|eme|nde)) carte|second card",
    "same": r"(de )?memes?( familles?| valeurs?| nombre)?|egale?s?|egaux|egalite|identiques?|pareil(le)?s?"
    r"|same (family|value)|equal",
    "locale": r"langue|language",
    "kind": r"(type|sorte|genre|categorie)( de cartes?)?",
    "hand": r"auteure?|autrice|author",
}
_HEADING = re.compile("|".join(f"(?P<{column}>{pattern})" for column, pattern in _HEADINGS.items()))
_KIND_COLUMNS = ("kind", "source")
_ROWS_ABOVE_HEADER = 50
_AS_TEXT = "Format the column as text, then type the card again."
_SHIFTED = 'The row has more cells than the header. In a CSV, write a decimal comma in quotes: "1,75".'
# Numbers of a workbook or of JSON take their row's decimal mark: in French, 1.125 is ambiguous.
_POINT = "\ue000"
_DIGITS_KEPT = 15
_TRUTH = {
    **dict.fromkeys(("true", "vrai", "oui", "yes", "1", "1.0", "1,0", "t", "v", "o", "y"), True),
    **dict.fromkeys(("false", "faux", "non", "no", "0", "0.0", "0,0", "f", "n"), False),
}
_LOCALES: dict[str, Locale] = {
    **dict.fromkeys(("fr", "french", "français", "francais"), "fr"),
    **dict.fromkeys(("en", "english", "anglais"), "en"),
}


@dataclass(frozen=True, slots=True)
class Pair:
    a: str
    b: str
    same: bool
    locale: Locale
    kind: str
    row: int
    hand: str = ""  # who wrote the cards

    @property
    def where(self) -> str:
        return f"row {self.row}"

    @property
    def clusters(self) -> dict[str, str]:
        return {"hand": self.hand} if self.hand else {}


def read_pairs(path: Path, on_bad_row: OnBadRow, locale: Locale = "fr") -> Iterator[Pair]:
    """Every pair of the file. `locale` serves the rows that give none; `kind` may be empty."""
    if not path.is_file():
        raise InputError("not_found", f"There is no file {path}. Give a CSV, TSV, JSON Lines or .xlsx file.")
    is_json = plain_suffix(path) in {".jsonl", ".ndjson", ".json"}
    for number, fields in (_json_records if is_json else _table_records)(path, on_bad_row):
        try:
            pair = _pair(fields, number, locale)
        except InputError as error:
            on_bad_row(BadRow(f"row {number}", error.message))
        else:
            yield pair


def _key(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().casefold()


def _pair(fields: Mapping[str, str], number: int, default_locale: Locale) -> Pair:
    for column in _REQUIRED:
        if not fields.get(column, "").strip():
            raise InputError("bad_row", f'"{column}" is missing or empty.')
    same = _TRUTH.get(_key(fields["same"]).replace(_POINT, ".").rstrip("."))
    if same is None:
        message = f'"same" is "{fields["same"][:40]}". Write true or false, vrai or faux, oui or non, 1 or 0.'
        raise InputError("bad_row", message)
    language = language_of(_key(fields.get("locale", "")))
    locale = _LOCALES.get(language) if language else default_locale
    if locale is None:
        raise InputError("bad_row", f'"locale" is "{fields["locale"][:40]}". Write fr or en.')
    kind = next((fields[column] for column in _KIND_COLUMNS if column in fields), "")
    a, b = (_text(fields[column], "," if locale == "fr" else ".") for column in "ab")
    return Pair(a, b, same, locale, " ".join(_text(kind, ".").split()), number, _key(fields.get("hand", "")))


def _text(cell: str, decimal_mark: str) -> str:
    return unicodedata.normalize("NFC", cell.strip().replace(_POINT, decimal_mark))


def _columns(cells: Iterable[str]) -> list[str]:
    """Each heading under its own name. Another word for a column counts only where that name is missing."""
    names = [heading(cell) for cell in cells]
    for place, name in enumerate(names):
        if (match := _HEADING.fullmatch(name)) and match.lastgroup not in names:
            names[place] = str(match.lastgroup)
    return names


def _is_header(cells: Sequence[str]) -> bool:
    return set(_REQUIRED) <= set(_columns(cells))


def _table_records(path: Path, on_bad_row: OnBadRow) -> Iterator[tuple[int, dict[str, str]]]:
    header: list[str] = []
    for row in read_rows(path, decimal_mark=_POINT, is_header=_is_header):
        if _is_header(row.cells):  # also a header repeated further down, where files were joined
            header = _columns(row.cells)
        elif not header:
            if row.number > _ROWS_ABOVE_HEADER:
                break
        else:
            fields = dict(zip(header, row.cells, strict=False))
            if fault := _spreadsheet_fault(fields):
                on_bad_row(BadRow(f"row {row.number}", f"{fault} {_AS_TEXT}"))
            elif any("\t" in cell and "\n" in cell for cell in row.cells):
                on_bad_row(BadRow(f"row {row.number}", "A stray quote joins this row to the next ones."))
            elif _is_shifted(row.cells, header):
                on_bad_row(BadRow(f"row {row.number}", _SHIFTED))
            else:
                yield row.number, fields
    if not header:
        wanted = "the columns a, b and same (or carte a, carte b and même famille)"
        raise InputError("no_header", f"{path.name} has no header row with {wanted}.")


def _is_shifted(cells: Sequence[str], header: Sequence[str]) -> bool:
    """Extra cells that are only a note leave the verdict in its column, and none further right."""
    further_right = cells[header.index("same") + 1 :]
    return len(cells) > len(header) and any(_key(cell) in _TRUTH for cell in further_right)


def _spreadsheet_fault(fields: Mapping[str, str]) -> str | None:
    for column in "ab":
        card = fields.get(column, "")
        if looks_like_date(card):
            return f'"{column}" is the date {card}: a spreadsheet took a fraction for one.'
        if _POINT in card and len(card.replace(_POINT, "").lstrip("-0")) >= _DIGITS_KEPT - 1:
            return f'"{column}" is {card.replace(_POINT, ".")}: a spreadsheet rounded a fraction.'
    return None


def _json_records(path: Path, on_bad_row: OnBadRow) -> Iterator[tuple[int, dict[str, str]]]:
    for number, line in json_lines(path, "", on_bad_row):
        try:
            # Numbers stay as they were written: through a float, 0.1 is no longer a tenth.
            record = json.loads(line, parse_float=lambda number: number.replace(".", _POINT), parse_int=str)
        except (ValueError, RecursionError):
            record = None
        if isinstance(record, dict):
            fields = zip(_columns(record), record.values(), strict=True)
            yield number, {name: str(value) for name, value in fields if isinstance(value, str | bool)}
        else:
            reason = 'The row is not one JSON object, such as {"a": "7/4", "b": "1,75", "same": true}.'
            on_bad_row(BadRow(f"row {number}", reason))
