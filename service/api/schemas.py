"""What the routes' requests have in common."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, TypeAdapter
from pydantic_core import to_json

from emptyseat.engine.locales import Locale as Locale

MAX_LABELS = 2_000
MAX_LABEL_LENGTH = 100

Label = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_LABEL_LENGTH)]
Labels = Annotated[list[Label], Field(min_length=1, max_length=MAX_LABELS, fail_fast=True)]
Picture = Annotated[str, Field(description="A PNG, JPEG or WebP file as base64, or as a data URL.")]
Seed = Annotated[
    int, Field(ge=0, lt=2**53, strict=True, description="The same seed and input give the same answer.")
]


class RequestBody(BaseModel):
    """A misspelt field is refused, so that it never silently takes its default."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, strict=True)


def exactly_typed(kind: Any) -> BeforeValidator:
    """Refuses `true` for 1 and `"2"` for 2, where `strict` would also refuse a list for a tuple."""
    adapter = TypeAdapter[Any](kind)

    def check(body: object) -> object:
        if isinstance(body, dict):
            adapter.validate_json(to_json(body), strict=True)
        return body

    return BeforeValidator(check)
