"""A class's results as CSV, one row a game, as a French or an English spreadsheet opens it."""

import csv
import io
from collections import Counter
from fractions import Fraction

from emptyseat.engine.diego.notation import write_value
from emptyseat.engine.diego.weak_points import TITLES
from emptyseat.engine.locales import Locale
from emptyseat.service.diego.classes.schemas import ClassReport, GameResult

_HEADINGS = (
    ("Prénom", "First name"),
    ("Partie", "Game"),
    ("Cartes", "Cards"),
    ("État", "Status"),
    ("Début (UTC)", "Started (UTC)"),
    ("Score", "Score"),
    ("Annonces justes", "Right calls"),
    ("Erreurs", "Mistakes"),
    ("Occasions manquées", "Missed chances"),
    ("Annonces fausses", "Wrong calls"),
    ("Acquis", "Mastered"),
)
_WORDS = {
    "playing": ("en cours", "playing"),
    "away": ("interrompue", "unfinished"),
    "finished": ("terminée", "finished"),
    "practice": ("entraînement", "practice"),
    "ordinary": ("paquet de la classe", "class deck"),
    "value": ("le nombre", "the number"),
}
_TRUTH_VALUES = {"true", "false", "vrai", "faux"}


def class_csv(report: ClassReport, locale: Locale) -> bytes:
    """After the fixed columns, one for each misconception of the class counts its mistakes."""
    language = 0 if locale == "fr" else 1
    shown = [misconception.name for misconception in report.misconceptions]
    headings = [pair[language] for pair in (*_HEADINGS, *map(TITLES.__getitem__, shown))]
    text = io.StringIO()
    rows = csv.writer(text, delimiter=";" if locale == "fr" else ",", quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow(headings)
    for pupil in report.pupils:
        for number, game in enumerate(pupil.games, 1):
            row: list[str | int] = [
                _as_text(pupil.name),
                number,
                _WORDS["practice" if game.practice else "ordinary"][language],
                _WORDS[game.status][language],
                f"{game.started_at:%Y-%m-%d %H:%M}",
                *(_result_cells(game.result, shown, locale, language) if game.result else ()),
            ]
            rows.writerow(row + [""] * (len(headings) - len(row)))
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _result_cells(result: GameResult, shown: list[str], locale: Locale, language: int) -> list[str | int]:
    """Each text opens with a word, so that none is taken for a formula or a date."""
    counts = Counter(mistake.misconception for mistake in result.mistakes)
    calls = (
        f"DIEGO {wrong.cards[0]} = {wrong.cards[1]}"
        if wrong.call == "diego"
        else f"PAS DIEGO {wrong.cards[0]} ≠ {wrong.cards[1]}"
        for wrong in result.mistakes
    )
    mastered = (
        TITLES[topic][language]
        if topic in TITLES
        else f"{_WORDS['value'][language]} {write_value(Fraction(topic), locale)}"
        for topic in result.mastered
    )
    figures = result.score, result.right_calls, len(result.mistakes), result.missed
    return [*figures, " | ".join(calls), " | ".join(mastered), *(counts[name] for name in shown)]


def _as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from running `=1+1`, or from making a date of `3/4` or `May 2`."""
    is_plain = name[0].isalpha() and not name[-1].isdigit() and name.casefold() not in _TRUTH_VALUES
    return name if is_plain else f"'{name}"
