"""A cell's value as a spreadsheet shows it: 0.5 may be `1/2`, `0,5` or `50 %`, and these are three cards."""

import datetime
import math
import re
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction

# Of a format code: quoted or escaped text, a currency, then what shows nothing (colours, padding).
_TOKEN = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|(general|.)', re.IGNORECASE)
_NUMBER = re.compile(
    r"(?P<whole>[#0?,]+ +)?[#0?]+ */ *(?P<under>[#0?]+(?!\d)|\d+)"
    r"|(?P<units>[#0?][#0?,]*|(?=\.[#0?]))(?:\.(?P<decimals>[#0?]*))?(?:E(?P<plus>[+-])(?P<exponent>[0#]+))?"
    r"|general|@",
    re.IGNORECASE,
)
_DAY_AND_MONTH = re.compile(r"(dd?|mm?)/(dd?|mm?)", re.IGNORECASE)


def shown(value: object, code: str | None, decimal_mark: str) -> str:
    """`code` is the cell's number format, as Excel stores it."""
    if isinstance(value, datetime.datetime):
        return _date(value, _sections(code)[0][0])
    if isinstance(value, bool) or not isinstance(value, int | float) or not math.isfinite(value):
        return str(value)
    sections = _sections(code)
    has_own_sign = value < 0 and len(sections) > 1
    text, pattern = sections[1 if has_own_sign else 0]
    number = abs(Decimal(f"{value:.15g}"))  # the digits that a spreadsheet keeps
    sign = "-" * (value < 0 and not has_own_sign)
    found = _NUMBER.search(pattern)
    if found is None:
        return "-" * (value < 0) + f"{number:f}".replace(".", decimal_mark)
    if "%" in pattern:
        number = (number * 100).normalize()
    digits = _fraction(number, found) if found["under"] else _decimal(number, found, decimal_mark)
    after = text[found.end() :]
    space = " " * (after.startswith("%") and decimal_mark != ".")
    return f"{sign}{text[: found.start()]}{digits}{space}{after}".strip()


def with_decimal_mark(text: str, value: float, decimal_mark: str) -> str:
    """`text` shows `value` in its author's language, where `1,250` may be either of two numbers."""
    found = re.search(r"(\d[\d.,\s]*)?[.,](\d+)", text)
    if found is None:
        return text
    units = re.sub(r"\D", "", found[1] or "")
    is_decimal = abs(float(f"{units}.{found[2]}") - abs(value)) <= 10 ** -min(len(found[2]), 9)
    group_mark = _group_mark(decimal_mark)
    mark = decimal_mark if is_decimal or text[found.end() :].startswith(("E", "e")) else group_mark
    grouped = re.sub(r"\D", group_mark, found[1] or "")
    return f"{text[: found.start()]}{grouped}{mark}{found[2]}{text[found.end() :]}"


def _group_mark(decimal_mark: str) -> str:
    return "," if decimal_mark == "." else " "


def _sections(code: str | None) -> list[tuple[str, str]]:
    """For positive numbers, then negative ones: the text, and the same with its quoted parts blanked."""
    sections = [("", "")]
    for *literals, symbol in _TOKEN.findall(code or "General"):
        literal = "".join(literals)
        text, pattern = sections[-1]
        if symbol == ";":
            sections.append(("", ""))
        else:
            sections[-1] = text + literal + symbol, pattern + " " * len(literal) + symbol
    return sections


def _date(moment: datetime.datetime, text: str) -> str:
    """A typed `7/4` that became a date may still be shown as it was typed."""
    if found := _DAY_AND_MONTH.fullmatch(text):
        parts = found[1].lower(), found[2].lower()
        return "/".join(str(moment.day if "d" in part else moment.month).zfill(len(part)) for part in parts)
    return moment.isoformat().removesuffix("T00:00:00")


def _fraction(number: Decimal, found: re.Match[str]) -> str:
    whole = int(number) if found["whole"] else 0
    rest = Fraction(number) - whole
    if found["under"][0] in "#0?":
        top, under = rest.limit_denominator(10 ** len(found["under"]) - 1).as_integer_ratio()
    else:
        under = int(found["under"])
        top = math.floor(rest * under + Fraction(1, 2))
    if found["whole"] and top in (0, under):
        return str(whole + top // under)
    return f"{whole or ''} {top}/{under}".strip()


def _decimal(number: Decimal, found: re.Match[str], decimal_mark: str) -> str:
    if found["units"] is None:
        return f"{number:f}".replace(".", decimal_mark)
    places, power = found["decimals"] or "", ""
    if found["exponent"]:
        exponent = number.adjusted() if number else 0
        number = number.scaleb(-exponent)
        sign = "-" if exponent < 0 else found["plus"].strip("-")
        power = f"E{sign}{str(abs(exponent)).zfill(found['exponent'].count('0'))}"
    with localcontext(rounding=ROUND_HALF_UP):
        units, _, decimals = f"{number:{',' * (',' in found['units'])}.{len(places)}f}".partition(".")
    decimals = decimals.rstrip("0").ljust(places.count("0"), "0")
    return units.replace(",", _group_mark(decimal_mark)) + decimal_mark * bool(decimals) + decimals + power
