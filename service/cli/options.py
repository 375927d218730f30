"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Language(StrEnum):
    en = "en"
    fr = "fr"


JsonFile = Annotated[
    Path | None,
    typer.Option("--json", metavar="FILE", help="Write every figure as JSON; - is standard output."),
]


def is_standard_output(path: Path | None) -> bool:
    return str(path) in ("-", "/dev/stdout")
