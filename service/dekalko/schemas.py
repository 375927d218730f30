"""What the requests of Dekalko's routes have in common."""

from typing import Annotated

from pydantic import Field, StringConstraints

MAX_LABELS = 2_000
MAX_LABEL_LENGTH = 100
Label = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_LABEL_LENGTH)]
Labels = Annotated[list[Label], Field(min_length=1, max_length=MAX_LABELS, fail_fast=True)]

Picture = Annotated[str, Field(description="A PNG, JPEG or WebP file as base64, or as a data URL.")]
