"""The guesser, the tracer and the answer matcher."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Annotated, Literal

import numpy as np
from PIL import Image
from pydantic import BaseModel, Field, SkipValidation

from emptyseat.data.dekalko import vocabulary
from emptyseat.data.dekalko.drawing_formats import LARGEST_DRAWING
from emptyseat.data.dekalko.lexicon import matcher_for
from emptyseat.data.images import from_base64, open_image, open_with_full_size
from emptyseat.engine.dekalko.limits import checked_answer
from emptyseat.engine.errors import InputError
from emptyseat.engine.locales import Locale
from emptyseat.engine.yielding import give_way
from emptyseat.models.dekalko.drawing import Drawing, Layout, checked_rows, read_strokes, to_layout
from emptyseat.models.dekalko.guesser.guesser import Guesser, Ranking
from emptyseat.models.dekalko.tracer.by_name import NamedPhotoTracer
from emptyseat.models.dekalko.tracer.contours import find_contours
from emptyseat.models.dekalko.tracer.tracing import Tracer
from emptyseat.service.dekalko.examples import FISH_PNG, HOUSE
from emptyseat.service.dekalko.models import DekalkoModels, ModelsDep
from emptyseat.service.dekalko.schemas import MAX_LABELS, Label, Labels, Picture
from emptyseat.service.http.router import new_router
from emptyseat.service.http.schemas import RequestBody, Seed, examples

_LARGEST_PHOTO = 1024

router = new_router(prefix="/v1/dekalko", tags=["dekalko"])


class GuessRequest(RequestBody):
    """A drawing as `strokes` or as an `image`, not both."""

    # `read_strokes` checks them faster than a schema, and names the stroke at fault.
    strokes: SkipValidation[Layout | None] = Field(
        default=None, description="Quick, Draw! layout, any scale: `[[[x0, x1, …], [y0, y1, …]], …]`."
    )
    image: Picture | None = None
    labels: Labels | None = Field(default=None, description="Any words. By default, the whole vocabulary.")
    locale: Locale = Field(default="en", description="The language of the default labels.")
    top_k: int = Field(default=5, ge=1, le=MAX_LABELS)


class RankedLabel(BaseModel):
    label: str
    probability: float = Field(description="Given that the drawing shows one of the labels.")


class GuessAnswer(BaseModel):
    guesses: list[RankedLabel] = Field(description="The likeliest first.")
    nothing_fits: bool = Field(description="The first guess is only the least bad of the labels.")
    model: str


class TraceRequest(RequestBody):
    image: Picture
    label: Label | None = Field(
        default=None, description="What the photo shows, to choose its subject and lines."
    )
    seed: Seed = 0


class TraceAnswer(BaseModel):
    strokes: Layout = Field(description="In drawing order, in the pixels of the photo turned upright.")
    width: int
    height: int


class MatchRequest(RequestBody):
    answer: str = Field(description="What the player typed.")
    label: Label = Field(description="What the photo shows.")
    accepted: list[Label] | None = Field(
        default=None,
        max_length=100,
        description="Other right answers. By default, the vocabulary's for this label, in both languages.",
    )
    labels: Labels | None = Field(
        default=None, description="The deck's other labels: none is taken for a misspelling of this one."
    )
    locale: Locale = Field(default="en", description="The label's language, for words such as `raisin`.")


class MatchAnswer(BaseModel):
    right: bool
    close: bool = Field(description="Not right, but too general or a cousin: a table gives a second try.")
    accepted: list[str] = Field(description="The label, and its other right answers.")


class VocabularyWord(BaseModel):
    label: str
    accepted: list[str]


class Vocabulary(BaseModel):
    locale: Literal["fr", "en"]
    words: list[VocabularyWord] = Field(description="In the same order in each language. Model-labelled.")


@router.get("/vocabulary")
async def read_vocabulary(locale: Locale = "en") -> Vocabulary:
    """The labels that the guesser ranks by default, with the other answers that each accepts."""
    words = [
        VocabularyWord(label=w.label(locale), accepted=list(w.accepted(locale)))
        for w in vocabulary.vocabulary()
    ]
    return Vocabulary(locale=locale, words=words)


@router.post("/guess")
async def guess_drawing(
    body: Annotated[
        GuessRequest,
        examples(
            strokes={"strokes": HOUSE, "locale": "fr", "top_k": 3},
            image={"image": FISH_PNG, "labels": ["fish", "cat", "vélo"]},
        ),
    ],
    models: ModelsDep,
) -> GuessAnswer:
    """Rank labels against a drawing."""
    ranking = await models.workers.run(_rank, models.guesser, _reader_of(body), body)
    guesses = [RankedLabel(label=one.label, probability=one.probability) for one in ranking.guesses]
    return GuessAnswer(guesses=guesses, nothing_fits=ranking.nothing_fits, model=models.guesser.name)


@router.post("/trace")
async def trace_photo(
    body: Annotated[TraceRequest, examples(fish={"image": FISH_PNG, "label": "fish"})], models: ModelsDep
) -> TraceAnswer:
    """Trace a photo as a bot would: the outline, then the inner lines that help most."""
    if body.label:
        await models.load_segmenter()
    return await models.workers.run(_trace, models, body)


@router.post("/match")
async def match_answer(
    body: Annotated[MatchRequest, examples(slip={"answer": "des ELEFANTS", "label": "elephant"})],
    models: ModelsDep,
) -> MatchAnswer:
    """Is this typed answer right? Case, accents, articles, plurals and slight misspellings are forgiven."""
    return await models.workers.run(_match, checked_answer(body.answer), body)


def labels_or_vocabulary(labels: list[str] | None, locale: str) -> tuple[str, ...]:
    return tuple(labels) if labels else _vocabulary(locale)


@lru_cache
def _vocabulary(locale: str) -> tuple[str, ...]:
    return tuple(vocabulary.labels(locale))


def _rank(guesser: Guesser, read: Callable[[], Drawing], body: GuessRequest) -> Ranking:
    return guesser.rank([read()], labels_or_vocabulary(body.labels, body.locale), body.top_k)[0]


def _reader_of(body: GuessRequest) -> Callable[[], Drawing]:
    """A picture waits as a file, and not as pixels."""
    if body.image is not None and body.strokes is None:
        return partial(_open_drawing, body.image)
    if body.strokes is not None and body.image is None:
        checked_rows(body.strokes)  # so that a refusal does not wait its turn
        return partial(read_strokes, body.strokes)
    raise InputError("one_drawing_needed", "Send the drawing as `strokes` or as `image`: one of the two.")


def _open_drawing(text: str) -> Image.Image:
    return open_image(from_base64(text), fit=LARGEST_DRAWING)


def _trace(models: DekalkoModels, body: TraceRequest) -> TraceAnswer:
    photo, (width, height) = open_with_full_size(from_base64(body.image), _LARGEST_PHOTO)
    give_way()
    if body.label:
        contours = NamedPhotoTracer(models.guesser, models.segmenter, photo, {"en": body.label}).trace()
    else:
        contours = find_contours(photo)
    give_way()
    strokes = Tracer(models.guesser).trace(contours, np.random.default_rng(body.seed), label=body.label)
    enlarged = np.array([width / photo.width, height / photo.height], np.float32)
    return TraceAnswer(strokes=to_layout([line * enlarged for line in strokes]), width=width, height=height)


def _match(answer: str, body: MatchRequest) -> MatchAnswer:
    others = _other_names(body.label, body.locale) if body.accepted is None else body.accepted
    accepted = list(dict.fromkeys([body.label, *others]))
    matcher = matcher_for(tuple(body.labels or ()))
    verdict = matcher.judge(answer, {body.locale: body.label}, others, synonyms=body.accepted is None)
    return MatchAnswer(right=verdict == "right", close=verdict == "close", accepted=accepted)


def _other_names(label: str, locale: str) -> list[str]:
    word = vocabulary.find_one(label, locale)
    return [word.en, word.fr, *word.en_accepted, *word.fr_accepted] if word else []
