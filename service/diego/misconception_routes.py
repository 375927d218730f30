"""The misconceptions that control sheets and classes name."""

from pydantic import BaseModel, Field

from emptyseat.engine.diego.misconceptions import MISCONCEPTIONS
from emptyseat.engine.diego.notation import LOCALES
from emptyseat.engine.diego.weak_points import TITLES
from emptyseat.service.http.router import new_router

router = new_router(prefix="/v1/diego", tags=["diego"])


class Misconception(BaseModel):
    name: str = Field(description="As in a pair's `misconception` and a weak point's `topic`.")
    title: dict[str, str] = Field(description="The mistake in a few words, by locale.")
    advice: dict[str, str] = Field(description="What to tell the pupil, by locale.")


class MisconceptionList(BaseModel):
    misconceptions: list[Misconception]


@router.get("/misconceptions")
async def list_misconceptions() -> MisconceptionList:
    """Every misconception that the referee can name, in French and English."""
    return MisconceptionList(
        misconceptions=[
            Misconception(
                name=name,
                title=dict(zip(LOCALES, TITLES[name], strict=True)),
                advice=dict(zip(LOCALES, advice, strict=True)),
            )
            for name, advice in MISCONCEPTIONS.items()
        ]
    )
