"""Requests and answers of the Diego judges."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from emptyseat.engine.diego.expression import MAX_LENGTH
from emptyseat.engine.diego.typeset import Part
from emptyseat.engine.locales import Locale
from emptyseat.service.http.problems import Problem
from emptyseat.service.http.schemas import RequestBody

MAX_BATCH = 500

# The length is not in the schema, so that one long card does not fail the rest of its batch.
Card = Annotated[str, Field(description=f"A card as people write it, in {MAX_LENGTH} characters at most.")]
Value = Annotated[str, Field(description="In lowest terms, as `7/4`, `3` or `1 < … < 2`.")]
CardLocale = Annotated[
    Locale, Field(description="How the cards are written, and the language of explanations.")
]


class Pair(RequestBody):
    a: Card
    b: Card


class CheckRequest(Pair):
    locale: CardLocale = "fr"


class BatchRequest(RequestBody):
    pairs: list[Pair] = Field(max_length=MAX_BATCH, fail_fast=True)
    locale: CardLocale = "fr"


class CardsRequest(RequestBody):
    cards: list[Card] = Field(max_length=MAX_BATCH, fail_fast=True)
    locale: CardLocale = "fr"


class LearnedVerdict(BaseModel):
    same_family: bool
    probability: float = Field(description="That the cards are of one family.")
    a: Value
    b: Value


class ExactVerdict(BaseModel):
    same_family: bool
    a: Value
    b: Value
    steps: list[str] = Field(description="One line of equal forms for each card.")


class Explanation(BaseModel):
    """From the judge that decided."""

    reason: str = Field(description="One line for a ten-year-old.")
    steps: list[str]
    misconception: str | None = Field(description="A stable name for the likely mistake in a wrong pair.")
    advice: str | None = Field(description="That mistake, in words.")


class AmbiguousCard(BaseModel):
    card: str
    values: list[Value] = Field(description="The one that was used comes first.")
    note: str


class DoubtedCard(BaseModel):
    card: str
    reading: str = Field(description="What the checker made of it, in digits and signs.")
    probability: float = Field(description="That this reading is right. It is under 0.9.")
    note: str


class CheckAnswer(BaseModel):
    same_family: bool
    doubted: bool = Field(description="The verdict rests on a reading that the checker is not sure of.")
    decided_by: Literal["exact", "learned"]
    learned: LearnedVerdict | None = Field(description="Null where the checker cannot read a card.")
    exact: ExactVerdict | None = Field(description="Null where the referee cannot read a card.")
    explanation: Explanation
    ambiguous: list[AmbiguousCard] = Field(description="Cards with more than one value, such as `1,000`.")
    doubts: list[DoubtedCard] = Field(description="Why the verdict is doubted.")
    model: str


class BatchResult(BaseModel):
    """One of the two is null."""

    verdict: CheckAnswer | None
    problem: Problem | None


class BatchAnswer(BaseModel):
    results: list[BatchResult] = Field(description="In the order of the pairs.")


class SortedFamily(BaseModel):
    value: Value
    cards: list[str]
    indices: list[int] = Field(description="Where those cards stand in the request, from 0.")


class RefusedCard(BaseModel):
    index: int
    problem: Problem


class FamiliesAnswer(BaseModel):
    families: list[SortedFamily] = Field(description="In the order of their first cards.")
    refused: list[RefusedCard]
    ambiguous: list[AmbiguousCard]
    doubts: list[DoubtedCard] = Field(description="Cards that were sorted by a reading that is not sure.")


class TypesetAnswer(BaseModel):
    cards: list[list[Part]]
