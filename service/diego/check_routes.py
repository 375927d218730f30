"""The referee and the learned checker."""

from collections.abc import Iterable
from typing import Annotated

from emptyseat.engine.diego.typeset import typeset
from emptyseat.engine.errors import InputError
from emptyseat.engine.yielding import giving_way
from emptyseat.models.diego.checker import Checker
from emptyseat.models.diego.judging import Doubt, TwoValues, judge_pair, sort_cards
from emptyseat.service.diego.check_schemas import (
    AmbiguousCard,
    BatchAnswer,
    BatchRequest,
    BatchResult,
    CardsRequest,
    CheckAnswer,
    CheckRequest,
    DoubtedCard,
    ExactVerdict,
    Explanation,
    FamiliesAnswer,
    LearnedVerdict,
    Pair,
    RefusedCard,
    SortedFamily,
    TypesetAnswer,
)
from emptyseat.service.diego.models import ModelsDep
from emptyseat.service.http.problems import problem_of
from emptyseat.service.http.router import new_router
from emptyseat.service.http.schemas import examples

router = new_router(prefix="/v1/diego", tags=["diego"])


@router.post("/check")
async def check_pair(
    body: Annotated[
        CheckRequest,
        examples(
            digits={"a": "7/4", "b": "1,75", "locale": "fr"},
            words={"a": "one and three quarters", "b": "175 %", "locale": "en"},
            trap={"a": "2/5", "b": "2,5"},
        ),
    ],
    models: ModelsDep,
) -> CheckAnswer:
    """Are two cards of one family? The referee decides wherever it can read both."""
    return await models.workers.run(_check, models.checker, body, body.locale)


@router.post("/check/batch")
async def check_pairs(
    body: Annotated[
        BatchRequest, examples(two={"pairs": [{"a": "6/15", "b": "2/5"}, {"a": "1/0", "b": "1"}]})
    ],
    models: ModelsDep,
) -> BatchAnswer:
    """Judge many pairs. One that cannot be read gets a problem in its place, and the rest goes on."""
    return await models.workers.run(_check_all, models.checker, body)


@router.post("/families")
async def sort_into_families(
    body: Annotated[CardsRequest, examples(sheet={"cards": ["7/4", "2/5", "1,75", "6×1/15", "1</<2"]})],
    models: ModelsDep,
) -> FamiliesAnswer:
    """Sort cards by value. An interval joins the one family whose value it holds, or else stands alone."""
    return await models.workers.run(_sort, models.checker, body)


@router.post("/typeset")
async def typeset_cards(
    body: Annotated[CardsRequest, examples(product={"cards": ["28×1/16", "2^3"]})], models: ModelsDep
) -> TypesetAnswer:
    """Each card as text, fractions and powers, to be set as in a schoolbook."""
    return await models.workers.run(
        lambda: TypesetAnswer(cards=[list(typeset(card, body.locale)) for card in giving_way(body.cards)])
    )


def _check(checker: Checker, pair: Pair, locale: str) -> CheckAnswer:
    judgement = judge_pair(checker, pair.a, pair.b, locale)
    exact, learned, why = judgement.exact, judgement.learned, judgement.explanation
    answer = CheckAnswer(
        same_family=judgement.same_family,
        doubted=bool(judgement.doubts),
        decided_by=judgement.decided_by,
        learned=None,
        exact=None,
        explanation=Explanation(
            reason=why.reason, steps=list(why.steps), misconception=why.misconception, advice=why.advice
        ),
        ambiguous=_ambiguous(judgement.ambiguous),
        doubts=_doubted(judgement.doubts),
        model=checker.name,
    )
    if learned:
        a, b = str(learned.a.value), str(learned.b.value)
        answer.learned = LearnedVerdict(
            same_family=learned.same_family, probability=learned.probability, a=a, b=b
        )
    if exact:
        a, b = str(exact.a.value), str(exact.b.value)
        answer.exact = ExactVerdict(same_family=exact.same_family, a=a, b=b, steps=list(exact.steps))
    return answer


def _check_all(checker: Checker, body: BatchRequest) -> BatchAnswer:
    results = []
    for pair in giving_way(body.pairs):
        try:
            results.append(BatchResult(verdict=_check(checker, pair, body.locale), problem=None))
        except InputError as error:
            results.append(BatchResult(verdict=None, problem=problem_of(error)))
    return BatchAnswer(results=results)


def _sort(checker: Checker, body: CardsRequest) -> FamiliesAnswer:
    sorting = sort_cards(checker, body.cards, body.locale)
    families = [
        SortedFamily(value=str(one.value), cards=[body.cards[n] for n in one.cards], indices=list(one.cards))
        for one in sorting.families
    ]
    refused = [RefusedCard(index=n, problem=problem_of(error)) for n, error in sorting.refused.items()]
    return FamiliesAnswer(
        families=families,
        refused=refused,
        ambiguous=_ambiguous(sorting.ambiguous),
        doubts=_doubted(sorting.doubts),
    )


def _doubted(cards: Iterable[Doubt]) -> list[DoubtedCard]:
    return [DoubtedCard.model_validate(card, from_attributes=True) for card in cards]


def _ambiguous(cards: Iterable[TwoValues]) -> list[AmbiguousCard]:
    return [AmbiguousCard(card=one.card, values=list(map(str, one.values)), note=one.note) for one in cards]
