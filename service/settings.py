"""The server's settings. Each field is a flag of `emptyseat serve` and an `EMPTYSEAT_*` variable."""

from typing import Annotated, Any, Literal

import platformdirs
from pydantic import BeforeValidator, Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from emptyseat.engine.errors import InputError

MEGABYTE = 1_000_000


def _split_at_commas(value: str | list[str]) -> list[str]:
    parts = value if isinstance(value, str) else ",".join(value)
    return [part.strip() for part in parts.split(",") if part.strip()]


def _names(value: str | list[str]) -> list[str]:
    return [part.rstrip("/").lower() for part in _split_at_commas(value)]


def _default_database() -> str:
    return f"sqlite:///{platformdirs.user_data_path('emptyseat') / 'tables.db'}"


Names = Annotated[list[str], NoDecode, BeforeValidator(_names)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="EMPTYSEAT_", env_ignore_empty=True, frozen=True, allow_inf_nan=False
    )

    host: str = Field(default="127.0.0.1", description="The address to listen on.")
    lan: bool = Field(default=False, description="Open the server to the home or class network.")
    port: int = Field(default=8000, ge=0, le=65535, description="The port; 0 takes a free one.")
    root_path: str = Field(
        default="", pattern=r"^[\w.~/-]*$", description="The path prefix behind a proxy, such as /games."
    )
    database: str = Field(
        default_factory=_default_database,
        repr=False,
        description="sqlite:///FILE or postgresql://...; by default a file in the user's data folder.",
    )
    model: str | None = Field(
        default=None,
        description="The guesser: large (the default), shipped, an open_clip checkpoint, or file.py:name.",
    )
    checker: str | None = Field(
        default=None, description="Diego's checker: shipped (the default), a folder, or file.py:name."
    )
    bot: Annotated[list[str], NoDecode, BeforeValidator(_split_at_commas)] = Field(
        default=[], description="More bots for tables, each as NAME=file.py:Bot or GAME:NAME=file.py:Bot."
    )

    api_key: str | None = Field(
        default=None, repr=False, description="A key that /v1 and /metrics then want in X-API-Key."
    )
    cors_origins: Names = Field(default=[], description="Origins whose pages may call the API, or *.")
    allowed_hosts: Names = Field(default=[], description="More Host names to answer to, or *.")
    trusted_proxies: Names = Field(
        default=["127.0.0.1", "::1"], description="Proxies whose X-Forwarded-For is believed."
    )

    model_threads: int = Field(default=2, ge=1, le=256, description="Threads that run the models.")
    max_waiting: int = Field(default=64, ge=1, description="Requests that may wait for a model.")
    max_body_mb: int = Field(default=24, ge=1, description="The largest request body, in MB.")
    max_tables: int = Field(default=500, ge=1, description="Tables with someone at them, in all.")
    max_tables_per_client: int = Field(
        default=400, ge=1, description="Unfinished tables an address, among those in use this last hour."
    )
    max_streams: int = Field(default=4000, ge=1, description="Open event streams in all.")
    max_streams_per_client: int = Field(default=1000, ge=1, description="Open event streams an address.")
    max_decks: int = Field(default=10_000, ge=1, description="Uploaded decks in all.")
    max_decks_per_client: int = Field(default=100, ge=1, description="Uploaded decks an address.")
    max_classes: int = Field(default=10_000, ge=1, description="Teachers' classes in all.")
    max_classes_per_client: int = Field(default=200, ge=1, description="Teachers' classes an address.")
    max_photos: int = Field(default=50_000, ge=1, description="Uploaded photos in all.")
    max_photos_per_client: int = Field(default=3000, ge=1, description="Uploaded photos an address.")
    heartbeat_seconds: float = Field(default=15, gt=0, description="The longest silence on an event stream.")

    table_days: float = Field(default=7, gt=0, description="Days that a table is kept after its last use.")
    deck_days: float = Field(default=90, gt=0, description="Days that an unused uploaded deck is kept.")
    keep_tracings: bool = Field(default=False, description="Keep people's tracings for `emptyseat export`.")

    log_level: Literal["debug", "info", "warning", "error"] = Field(
        default="info", description="The least level that is logged."
    )
    log_format: Literal["auto", "json", "text"] = Field(
        default="auto", description="auto: text on a terminal, JSON lines elsewhere."
    )

    @field_validator("root_path")
    @classmethod
    def _with_one_leading_slash(cls, path: str) -> str:
        return f"/{path.strip('/')}".rstrip("/")

    @field_validator("log_level", "log_format", mode="before")
    @classmethod
    def _in_any_case(cls, name: str) -> str:
        return name.lower()


def flag_of(setting: str) -> str:
    return "--" + setting.replace("_", "-")


def read_settings(**flags: Any) -> Settings:
    """Flags win over variables, and variables over defaults."""
    try:
        return Settings(**flags)
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        message = f"{flag_of(name)} (EMPTYSEAT_{name.upper()}): {fault['msg']}."
        raise InputError("bad_setting", message) from error
