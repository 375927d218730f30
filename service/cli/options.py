"""What commands share: their groups, and some options."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from emptyseat.engine.locales import language_of


class CommandGroups(NamedTuple):
    """Where a game adds its commands."""

    top: typer.Typer
    train: typer.Typer
    evaluate: typer.Typer
    arena: typer.Typer
    deck: typer.Typer


class Language(StrEnum):
    en = "en"
    fr = "fr"

    @classmethod
    def option(cls, help_text: str) -> object:
        """`--locale`, which also takes a regional tag such as `fr-BE`."""
        return typer.Option(parser=cls._of, metavar="en|fr", help=help_text)

    @classmethod
    def _of(cls, tag: str) -> "Language":
        try:
            return cls(language_of(tag))
        except ValueError:
            raise typer.BadParameter(f"Give en or fr, not {tag!r}.") from None


JsonFile = Annotated[
    Path | None,
    typer.Option("--json", metavar="FILE", help="Write every figure as JSON; - is standard output."),
]


def is_standard_output(path: Path | None) -> bool:
    return str(path) in ("-", "/dev/stdout")
