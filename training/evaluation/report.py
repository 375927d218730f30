"""An evaluation as one HTML file that loads nothing and runs nothing."""

import base64
from pathlib import Path

import jinja2

from emptyseat.training.evaluation import plots, tables
from emptyseat.training.evaluation.results import Evaluation, versions


def to_html(evaluation: Evaluation) -> bytes:
    results = evaluation.results
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["base64"] = lambda content: base64.b64encode(content).decode()
    page = environment.get_template("report.html").render(
        evaluation=evaluation,
        results=results,
        data=evaluation.data,
        is_dekalko=evaluation.game == "dekalko",
        tables=tables,
        styles=plots.STYLES,
        reliability=plots.reliability_plot([result.reliability for result in results]),
        curve=plots.curve_plot([result.curve for result in results]) if results[0].curve else None,
        versions=versions(),
    )
    return page.encode(errors="replace")  # a file's name need not be valid Unicode
