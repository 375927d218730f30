"""Evaluations as one HTML file that loads nothing and runs nothing."""

import base64
from collections.abc import Sequence
from pathlib import Path

import jinja2

from emptyseat.training.evaluation import formatting, plots
from emptyseat.training.evaluation.results import Evaluation, versions


def to_html(evaluations: Sequence[Evaluation]) -> bytes:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["base64"] = lambda content: base64.b64encode(content).decode()
    page = environment.get_template("report.html").render(
        evaluations=evaluations,
        models=evaluations[0].results,
        game=evaluations[0].game,
        is_dekalko=evaluations[0].game == "dekalko",
        formatting=formatting,
        plots=plots,
        versions=versions(),
    )
    return page.encode(errors="replace")  # a file's name need not be valid Unicode
