"""What the routes' requests have in common, and how the games' schemas are put together."""

from collections.abc import Callable, Iterable
from functools import reduce
from operator import or_
from typing import Annotated, Any, TypeVar

from fastapi import Body, Response
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    TypeAdapter,
    create_model,
)
from pydantic_core import to_json

Seed = Annotated[
    int, Field(ge=0, lt=2**53, strict=True, description="The same seed and input give the same answer.")
]


ModelT = TypeVar("ModelT", bound=BaseModel)
RouteT = TypeVar("RouteT", bound=Callable[..., object])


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


def examples(**bodies: dict[str, Any]) -> Any:
    """A request body's examples, by name."""
    return Body(openapi_examples={name: {"value": body} for name, body in bodies.items()})


def one_of(models: Iterable[type], tag: str) -> object:
    """The games' own types as one union, told apart by their field `tag`."""
    return Annotated[reduce(or_, models), Discriminator(tag)]


def extended(
    model: type[ModelT], *mixins: type[BaseModel] | None, title: str = "", **fields: Any
) -> type[ModelT]:
    """`model`, with the fields that the games add to it or narrow."""
    bases: Any = (*filter(None, reversed(mixins)), model)
    fields = {
        name: (kind, Field(description=model.model_fields[name].description)) for name, kind in fields.items()
    }
    made: type[ModelT] = create_model(
        title or model.__name__, __base__=bases, __doc__=model.__doc__, **fields
    )
    return made


def reads(**types: object) -> Callable[[RouteT], RouteT]:
    """Have FastAPI read a route's parameters as these types, which are put together from the games'."""

    def annotate(route: RouteT) -> RouteT:
        route.__annotations__.update(types)
        return route

    return annotate


def answers_file(*media_types: str) -> dict[str, Any]:
    """Options for a route whose answer is not JSON."""
    content = {kind: {"schema": {"type": "string", "format": "binary"}} for kind in media_types}
    return {"response_class": Response, "responses": {200: {"content": content}}}
