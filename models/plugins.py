"""Loads a user's own model or bot, given as `package.module:name` or `path/file.py:name`."""

import importlib
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from runpy import run_path
from types import SimpleNamespace
from typing import Any

from emptyseat.data.hashes import file_hash
from emptyseat.engine.errors import InputError
from emptyseat.models.bot import AnyBot

# `hf-hub:…` and `local-dir:…` do not match: no module's name has a hyphen.
_IMPORT_PATH = re.compile(r"(.+\.py|\w[\w.]*):(\w[\w.]*)")


@dataclass(frozen=True)
class Plugin:
    """Calls the user's function. Whatever that raises becomes an `InputError` that names its line."""

    name: str
    sha256: str | None  # of its source file
    function: Callable[..., Any]

    def __call__(self, *arguments: object) -> Any:
        with _blaming(self.name):
            return self.function(*arguments)

    @property
    def title(self) -> str:
        """The name without its folders, which a server's clients need not know."""
        return Path(self.name).name


def is_plugin(name: str) -> bool:
    return bool(_IMPORT_PATH.fullmatch(name)) and not Path(name).exists()


def load_plugin(name: str) -> Plugin:
    if not is_plugin(name):
        raise InputError("bad_model", f"{name} is not of the form file.py:name or module:name.")
    source, _, attribute = name.rpartition(":")
    is_file = source.endswith(".py")
    # As `python file.py` and `python -m module` do, so that the model can import its neighbours.
    folder = str(Path(source).resolve().parent if is_file else Path.cwd())
    if folder not in sys.path:
        sys.path.append(folder)
    with _blaming(name):
        module = SimpleNamespace(**run_path(source)) if is_file else importlib.import_module(source)
    try:
        function = attrgetter(attribute)(module)
    except AttributeError:
        function = None
    if not callable(function):
        raise InputError("bad_model", f"{source} has no function named {attribute}.")
    file = getattr(module, "__file__", None)
    return Plugin(name, file_hash(Path(file)) if file and Path(file).is_file() else None, function)


def load_bot_factory(name: str) -> Callable[[Any], AnyBot]:
    """The user's class or function, which makes a bot from its game's `Seating`."""
    plugin = load_plugin(name)

    def make(seating: Any) -> AnyBot:
        bot: AnyBot = plugin(seating)
        if not callable(getattr(bot, "decide", None)):
            raise InputError("bad_bot", f"{name} must return a bot: an object with a method decide(view).")
        return bot

    return make


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if _is_users(frame.filename)]
        place = f" ({frames[-1].filename}, line {frames[-1].lineno})" if frames else ""
        raise InputError("model_failed", f"{name} raised {type(error).__name__}: {error}{place}") from error


def _is_users(filename: str) -> bool:
    return filename != __file__ and not filename.startswith("<") and "importlib" not in filename
