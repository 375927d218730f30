import json
import subprocess
import sys

import pytest
from doodles import DOODLES, drawn
from typer.testing import CliRunner

from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.drawing import to_layout
from emptyseat.service.cli.main import app

HOUSE = to_layout(DOODLES["house"])


def guess(*arguments):
    return CliRunner().invoke(app, ["guess", *map(str, arguments)], catch_exceptions=False).stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("content", [HOUSE, {"strokes": HOUSE}, {"word": "x", "drawing": HOUSE}])
def test_strokes_in_any_wrapping(tmp_path, content, encoding):
    (tmp_path / "drawing.json").write_text(json.dumps(content), encoding)
    assert guess(tmp_path / "drawing.json", "--labels", "chat,maison", "--top", 1).split()[1:] == ["maison"]


@pytest.mark.parametrize("labels", [["ice cream,house,cat"], ["ice cream", "house", "cat"]])
def test_a_picture_with_labels_in_either_style(tmp_path, labels):
    drawn(DOODLES["house"]).save(tmp_path / "drawing.png")
    guesses = json.loads(guess(tmp_path / "drawing.png", "--json", "--labels", *labels))["guesses"]
    assert (guesses[0]["label"], len(guesses)) == ("house", 3)


def test_it_says_when_nothing_fits(tmp_path):
    (tmp_path / "drawing.json").write_text(json.dumps(HOUSE))
    assert "None of the labels fits" in guess(tmp_path / "drawing.json", "--labels", "lion")


@pytest.mark.parametrize(
    ("content", "cause"), [("", "not one drawing"), ("{}", "no list"), ("[]", "no strokes")]
)
def test_a_bad_file_is_refused(tmp_path, content, cause):
    (tmp_path / "drawing.json").write_text(content)
    with pytest.raises(InputError, match=cause):
        guess(tmp_path / "drawing.json")


def test_the_shipped_guesser_needs_no_torch(tmp_path):
    (tmp_path / "drawing.json").write_text(json.dumps(HOUSE))
    code = "import sys; sys.modules['torch'] = None; from emptyseat.service.cli.main import main; main()"
    command = [sys.executable, "-c", code, "guess", tmp_path / "drawing.json"]
    assert len(subprocess.run(command, capture_output=True, check=True).stdout.splitlines()) == 5


@pytest.mark.parametrize(
    "command", [["guess", "--labels"], ["trace", "--label"], ["eval", "dekalko", "--labels"]]
)
def test_a_missing_file_of_labels_is_an_error(tmp_path, command):
    drawn(DOODLES["house"]).save(tmp_path / "drawing.png")
    with pytest.raises(InputError, match=r"lables\.txt"):
        CliRunner().invoke(
            app, [*command, "lables.txt", str(tmp_path / "drawing.png")], catch_exceptions=False
        )
