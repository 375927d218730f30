"""Structured logs on stderr: JSON lines for a collector, or plain text for a terminal."""

import json
import logging
import sys
from datetime import UTC, datetime
from typing import Any

from emptyseat.service.settings import Settings

_BUILT_IN_FIELDS = {*vars(logging.makeLogRecord({})), "message", "color_message"}


def _extra(record: logging.LogRecord) -> dict[str, Any]:
    return {name: value for name, value in vars(record).items() if name not in _BUILT_IN_FIELDS}


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            **_extra(record),
        }
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return json.dumps(line, default=str)


class TextFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        fields = "".join(f" {name}={value}" for name, value in _extra(record).items())
        line = f"{self.formatTime(record, '%H:%M:%S')} {record.levelname.lower()} {record.message}{fields}"
        return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in line)


def start_logging(settings: Settings) -> None:
    for_a_person = settings.log_format == "text" or (settings.log_format == "auto" and sys.stderr.isatty())
    handler = logging.StreamHandler()
    handler.setFormatter(TextFormatter() if for_a_person else JsonFormatter())
    level = logging.getLevelNamesMapping()[settings.log_level.upper()]
    # Libraries stay at warnings: below that, SQLAlchemy logs the values in its queries.
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler], force=True)
    logging.getLogger("emptyseat").setLevel(level)
    if for_a_person and level == logging.INFO:  # a line a request would scroll the address off the screen
        logging.getLogger("emptyseat.requests").setLevel(logging.WARNING)
    logging.captureWarnings(True)
