"""Every stored format carries a version, and one that a later release wrote is refused."""

from contextlib import suppress

from pydantic import BaseModel, ValidationError

from emptyseat.engine.errors import InputError


class _Versioned(BaseModel):
    version: int


def check_version(what: object, found: int, known: int) -> None:
    """`what` opens the message: a path, or words such as "This table"."""
    if found > known:
        versions = f"it has version {found}, and this one reads up to {known}"
        raise InputError("newer_version", f"{what} was made by a newer Empty Seat: {versions}. Upgrade it.")


def check_json_version(what: object, text: str | bytes, known: int) -> None:
    """Call it before reading the other fields, which a newer format may have changed."""
    with suppress(ValidationError):  # the reader names such a fault better
        check_version(what, _Versioned.model_validate_json(text).version, known)
