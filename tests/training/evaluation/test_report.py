import base64
import io
from html.parser import HTMLParser

from made_up_sets import shape_rows, write_rows
from PIL import Image

from emptyseat.training.evaluation.dekalko import GuesserOptions, evaluate_guessers
from emptyseat.training.evaluation.diego import evaluate_checkers
from emptyseat.training.evaluation.report import to_html
from emptyseat.training.evaluation.runner import Run
from emptyseat.training.evaluation.tally import MISTAKES_KEPT

MARKUP = '"><script>alert(1)</script>{{ 7*7 }}$x^$'


class Page(HTMLParser):
    def __init__(self, evaluation):
        super().__init__()
        self.tags, self.sources, self.text = set(), [], ""
        self.feed(to_html(evaluation).decode())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.sources += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data

    def pictures(self, kind):
        start = f"data:image/{kind};base64,"
        return [base64.b64decode(each.removeprefix(start)) for each in self.sources if each.startswith(start)]


def test_a_dekalko_report_holds_its_plots_and_drawings_and_keeps_labels_as_text(tmp_path):
    rows = [row | {"word": MARKUP} if row["word"] == "square" else row for row in shape_rows(10)]
    data = write_rows(tmp_path / "<i>set.ndjson", [*rows, {"word": "cat"}])
    page = Page(
        evaluate_guessers([str(data)], Run(["made_up_sets:always_first"] * 2), GuesserOptions(curve_items=5))
    )
    assert MARKUP in page.text
    assert "<i>set.ndjson row 41" in page.text
    assert "is not shown to differ" in page.text
    assert not page.tags & {"script", "i", "link"}
    assert all(source.startswith("data:") for source in page.sources)
    assert len(page.pictures("svg+xml")) == 2
    drawings = page.pictures("png")
    assert len(drawings) == 2 * MISTAKES_KEPT
    assert Image.open(io.BytesIO(drawings[0])).getextrema() == (0, 255)


def test_a_diego_report_shows_the_cards_as_text(tmp_path):
    rows = [{"a": MARKUP, "b": "7/4", "same": True, "kind": "<i>"}, {"a": "?", "b": "1", "same": False}]
    page = Page(
        evaluate_checkers(
            [write_rows(tmp_path / "p.jsonl", rows)], Run(["made_up_sets:same_text", "referee"])
        )
    )
    assert MARKUP in page.text
    assert "refused" in page.text
    assert not page.tags & {"script", "i"}


def test_a_report_on_several_sets_opens_with_their_comparison_and_links_to_each(tmp_path):
    sets = [str(write_rows(tmp_path / name, shape_rows(2))) for name in ("one.ndjson", "<i>two.ndjson")]
    page = Page(evaluate_guessers(sets, Run(["made_up_sets:always_first", "made_up_sets:count_corners"])))
    summary = page.text.partition("Top-1 on each data set")[2].partition("The range beside")[0]
    assert summary.count("+75.0 points") == 3 and "Mean" in summary
    assert [source for source in page.sources if not source.startswith("data:")] == ["#data-1", "#data-2"]
    assert page.text.count("Most confused labels") == 2
    assert "i" not in page.tags
