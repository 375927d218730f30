"""What a pupil has to practise: a misconception, or a value that they did not recognise."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from emptyseat.engine.diego.expression import quote
from emptyseat.engine.diego.misconceptions import MISCONCEPTIONS
from emptyseat.engine.errors import InputError
from emptyseat.engine.protocol import Strict

MASTERY = 2
"""Right answers in a row that master a weak point."""
MAX_WEAK_POINTS = 12
TITLES = {
    "bar_as_comma": (
        "La barre de fraction lue comme une virgule",
        "The fraction bar read as a decimal point",
    ),
    "added_across": ("Les dénominateurs ajoutés ou soustraits", "Denominators added or subtracted"),
    "multiplied_both": ("Le dénominateur multiplié lui aussi", "The denominator multiplied too"),
    "percent_ignored": ("Le signe % oublié", "The % sign ignored"),
    "mixed_as_product": ("Un nombre mixte lu comme un produit", "A mixed number read as a product"),
    "decimals_apart": ("Un décimal pris pour deux entiers", "A decimal taken as two whole numbers"),
    "power_as_product": ("Une puissance lue comme un produit", "A power read as a product"),
    "power_of_sum": ("La puissance d'une somme, terme à terme", "The power of a sum, term by term"),
    "left_to_right": ("Les priorités de calcul oubliées", "The order of operations ignored"),
    "divided_as_product": (
        "Multiplier au lieu de diviser par une fraction",
        "Multiplying to divide by a fraction",
    ),
    "upside_down": ("La fraction retournée", "The fraction turned upside down"),
    "place_value": ("Dixièmes et centièmes confondus", "Tenths and hundredths mixed up"),
    "longer_is_larger": ("Le décimal le plus long cru plus grand", "The longer decimal taken as larger"),
    "end_included": ("La borne comptée dans l'encadrement", "An end counted inside the interval"),
    "rounded": ("Un arrondi pris pour la valeur exacte", "A rounded value taken as exact"),
    "sign_ignored": ("Le signe moins oublié", "The minus sign ignored"),
}
"""Each misconception in a few words: French, then English."""
_VALUE = re.compile(r"-?[1-9][0-9]{0,3}(/[1-9][0-9]{0,3})?")


@dataclass(frozen=True)
class WeakPoint(Strict):
    """Something that a pupil has to practise."""

    topic: Annotated[str, Field(max_length=40)]
    """A misconception's name, or a value in lowest terms such as `5/2`."""
    streak: Annotated[int, Field(ge=0, lt=MASTERY)] = 0
    """Right calls on it since the last mistake. Two master it."""


def can_practise(topic: str) -> bool:
    """Zero and numbers of more than four digits make no family that a pupil could work in their head."""
    return topic in MISCONCEPTIONS or bool(_VALUE.fullmatch(topic) and str(Fraction(topic)) == topic)


def check_topic(topic: str) -> None:
    if not can_practise(topic):
        raise InputError(
            "unknown_topic",
            f"{quote(topic)} cannot be practised. Give a value in lowest terms, such as 5/2, or one of "
            f"{', '.join(MISCONCEPTIONS)}.",
        )
