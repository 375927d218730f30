import pytest
from typer.testing import CliRunner

from emptyseat.engine.errors import InputError
from emptyseat.service.cli.main import app


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_check_gives_the_verdict_the_steps_and_the_judge():
    assert run("check", "28×1/16", "1,75").stdout.splitlines() == [
        "Même famille. Les deux cartes valent 1,75.",
        "  28 × 1/16 = 28/16 = 7/4 = 1,75",
        "  1,75",
        "Verdict de l'arbitre exact.",
    ]


def test_check_names_the_misconception_and_the_learned_judge():
    shown = run("check", "2/5", "two point five", "--locale", "en_GB").stdout
    assert shown.startswith("Different families.")
    assert "The fraction bar is not a decimal comma" in shown
    assert "Decided by the learned checker" in shown


def test_a_negative_card_is_not_an_option():
    assert run("check", "-1 1/2", "-1,5").stdout.startswith("Même famille.")


def test_check_names_both_values_of_a_card():
    assert "read as 1000; it may also mean 1" in run("check", "1,000", "1000", "--locale", "en").stdout


def test_check_says_when_it_doubts_and_what_it_read():
    assert (
        "Lecture incertaine : “le triple à 1” a été compris comme 3 × 1."
        in run("check", "le triple à 1", "3").stdout
    )
    assert "incertaine" not in run("check", "12 divisé par 4", "3").stdout


def test_check_refuses_what_is_no_number():
    with pytest.raises(InputError, match="“bonjour”"):
        run("check", "1", "bonjour")
    assert run("check", "1", "1", "--locale", "de").exit_code == 2


def test_train_writes_a_checker_that_check_can_use(tmp_path):
    pairs = tmp_path / "pairs.csv"
    pairs.write_text("a;b;same\nzwölf;12;oui\n1;2;peut-être\n", encoding="utf-8")
    trained = run("train", "diego", pairs, "--out", tmp_path / "mine", "--steps", 2)
    assert "row 3" in trained.stderr
    assert "Pairs read: 1. Cards with something to teach: 1." in trained.stdout
    assert run("check", "7/4", "1,75", "--model", tmp_path / "mine").stdout.startswith("Même famille.")


@pytest.mark.parametrize(
    ("rows", "start", "code"),
    [
        ("1,2,false", "shipped", "no_items"),
        ("1,1,true", "scratch", "needs_checker"),
        ("1,1,true", "nowhere", "bad_checker"),
    ],
)
def test_train_refuses_a_run_that_could_teach_nothing(tmp_path, rows, start, code):
    (tmp_path / "pairs.csv").write_text(f"a,b,same\n{rows}\n")
    with pytest.raises(InputError) as refusal:
        run("train", "diego", tmp_path / "pairs.csv", "--out", tmp_path / "mine", "--from", start)
    assert refusal.value.code == code
    assert not (tmp_path / "mine").exists()
