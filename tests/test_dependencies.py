import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from itertools import chain
from pathlib import Path

ROOT = Path(__file__).parents[1]


def plain(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def imported_by(source):
    for node in ast.walk(ast.parse(source.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_every_library_that_the_source_imports_is_declared():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    project, folders = settings["project"], settings["tool"]["setuptools"]["package-dir"].values()
    declared = {*map(plain, chain(project["dependencies"], *project["optional-dependencies"].values()))}
    sources = chain.from_iterable((ROOT / folder).rglob("*.py") for folder in folders)
    modules = {*chain.from_iterable(map(imported_by, sources))} - sys.stdlib_module_names - {"emptyseat"}
    providers = packages_distributions()  # an extra that is not installed is taken by its module's name
    assert [name for name in modules if declared.isdisjoint(map(plain, providers.get(name, [name])))] == []
