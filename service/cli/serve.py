"""`emptyseat serve`. Its flags are made from the settings, so that the two cannot drift apart."""

import inspect
from typing import Annotated, Any, get_args, get_origin

import typer
from pydantic.fields import FieldInfo

from emptyseat.engine.errors import InputError
from emptyseat.service.settings import Settings, flag_of, read_settings


def serve(**flags: Any) -> None:
    """Serve both games to a browser, and the API to other front ends.

    Each flag is also a variable: --api-key is EMPTYSEAT_API_KEY.
    """
    from emptyseat.service.server import run_server

    given = {name: value for name, value in flags.items() if value not in (None, False)}
    if "host" in given:
        if given.get("lan"):
            raise InputError("bad_setting", "Give --host or --lan, not both.")
        given["lan"] = False
    run_server(read_settings(**given))


def _flag(name: str, field: FieldInfo) -> inspect.Parameter:
    """Values stay text here: the settings check them, whether they come by flag or by variable."""
    kind: Any = str | None
    default = field.default if field.default_factory is None else None
    metavar = "N" if field.annotation in (int, float) else "TEXT"
    if field.annotation is bool:
        kind = bool
    elif get_origin(field.annotation) is list:
        kind, default, metavar = list[str] | None, ",".join(default or []), "A,B"
    elif default in get_args(field.annotation):
        metavar = "|".join(get_args(field.annotation))
    text = f"{field.description} Default: {default}." if default else field.description
    option = typer.Option(flag_of(name), help=text, metavar=None if field.annotation is bool else metavar)
    return inspect.Parameter(
        name,
        inspect.Parameter.KEYWORD_ONLY,
        default=False if kind is bool else None,
        annotation=Annotated[kind, option],
    )


_FLAGS = [_flag(name, field) for name, field in Settings.model_fields.items()]
serve.__signature__ = inspect.Signature(_FLAGS)  # type: ignore[attr-defined]
serve.__annotations__ = {flag.name: flag.annotation for flag in _FLAGS}
