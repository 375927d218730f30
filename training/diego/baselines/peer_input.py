"""What a careful user would put in front of a peer: `text2num`, one decimal mark, and plain signs."""

import re
import unicodedata

_DENOMINATORS = {
    2: r"demie?s?|moitiés?|half|halves",
    3: r"tiers",
    4: r"quarts?|quarters?",
}
_SIGNS = {
    "*": r"[×x·⋅]|\\times|\\cdot|\bfois\b|\btimes\b|\bof\b|\bd[eu]\b",
    "/": r"[⁄∕]|\bsur\b|\bover\b|\bout \*",
    "-": r"[−–]|\bmoins\b|\bminus\b|\bnegative\b",
    "+": r"\bplus\b",
    r"\\frac": r"\\[dt]frac",
    r"\\sqrt": r"√",
    "^": r"\*\*",
    "": r"\\left|\\right|\\!|[$=]|\b(?:les?|la|the)\b",
}
_NUMBER = r"\d+(?:\.\d+)?"
_REWRITES = (
    (rf"({_NUMBER}) ?(?:\\?%|pour 100|pourcents?|per ?cent|per 100)", r"(\1/100)"),
    (rf"({_NUMBER}) (1(?:000)+)\b", r"(\1*\2)"),
    (r"(\d+)[ -](\d+)(?:èmes?|ths?|rds?|nds?|sts?)\b", r"\1/\2"),
    (r"(\d+) (?:et |and )?(\d+/\d+)", r"(\1+\2)"),
    (r"(\d+) ?(\\frac\{\d+\}\{\d+\})", r"(\1+\2)"),
    (r"(\d+/\d+) ?(?=[÷:])|(?<=[÷:]) ?(\d+/\d+)", r"(\1\2)"),
    (r"[÷:]|\\div|divisé par|divided by", "/"),
)
_INTERVALS = (r"(.+?) ?< ?[^<\d]+ ?< ?(.+)", r"\](.+);(.+)\[", r"(?:entre|between) (.+?) (?:et|and) (.+)")


def clean(card: str, locale: str) -> str:
    from text_to_num import alpha2digit

    text = re.sub("[¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+⁄", r" \g<0>", card)
    text = re.sub("⁻?[⁰¹²³⁴-⁹]+(?![⁄⁰¹²³⁴-⁹])", r"^{\g<0>}", text)
    text = " ".join(unicodedata.normalize("NFKC", text).lower().replace("\\,", " ").split())
    text = alpha2digit(re.sub(r"\ban? ", "one ", text), locale, 0).replace("{,}", ",")
    text = re.sub(r"(?<=\d)[ '’,](?=\d{3}\b)" if locale == "en" else r"(?<=\d)[ '’](?=\d{3}\b)", "", text)
    text = re.sub(r",(?=\d)", ".", text)
    for denominator, names in _DENOMINATORS.items():
        text = re.sub(rf"(\d+)[ -](?:{names})\b", rf"\1/{denominator}", text)
        text = re.sub(rf"\b(?:{names})\b", f"1/{denominator}", text)
    if not interval_ends(text):
        for sign, spellings in _SIGNS.items():
            text = re.sub(spellings, sign, text)
        for pattern, rewritten in _REWRITES:
            text = re.sub(pattern, rewritten, text)
    return text.replace("−", "-").strip()


def interval_ends(text: str) -> list[str]:
    found = next(filter(None, (re.fullmatch(pattern, text) for pattern in _INTERVALS)), None)
    return [end.strip() for end in found.groups()] if found else []
