"""The public names, and the examples of docs/library.md as they are written there."""

import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from emptyseat.data import load_photo_deck
from emptyseat.engine import (
    AmbiguousCardError,
    IllegalMoveError,
    InputError,
    LimitError,
    UnreadableCardError,
    log,
    new_game,
)
from emptyseat.engine.dekalko.moves import Guess, JudgedGuess
from emptyseat.engine.diego import referee
from emptyseat.engine.diego.moves import LetGo, Passe
from emptyseat.models import load_checker, make_bot, play_out

PAGE = (Path(__file__).parents[1] / "docs/library.md").read_text(encoding="utf-8")
EXAMPLES = dict(re.findall(r"^## ([^\n]+).*?```python\n(.*?)```", PAGE, re.DOTALL | re.MULTILINE))


@pytest.mark.parametrize("section", EXAMPLES)
def test_the_example_runs(section):
    exec(EXAMPLES[section], {})


@pytest.mark.parametrize("package", ["engine", "data", "models"])
def test_a_package_has_the_names_that_it_lists_and_says_that_it_is_typed(package):
    module = import_module(f"emptyseat.{package}")
    assert dir(module) == sorted(module.__all__)
    assert all(getattr(module, name).__name__ == name for name in module.__all__)
    assert not hasattr(module, "nothing")
    assert Path(module.__file__).with_name("py.typed").is_file()


def test_importing_is_light():
    program = """
import sys, emptyseat.data, emptyseat.engine, emptyseat.models
assert not {"numpy", "pydantic"} & set(sys.modules)
emptyseat.models.make_bot("diego").decide(emptyseat.engine.new_game("diego").view(0))
assert not {"cv2", "onnxruntime"} & set(sys.modules)
from emptyseat.models import *
assert not {"torch", "fastapi", "sklearn"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("read", [referee.read, lambda card, locale: load_checker().read(card, locale)])
@pytest.mark.parametrize(
    ("card", "error"),
    [
        ("une pomme", UnreadableCardError),
        ("1/0", UnreadableCardError),
        ("1/2/3", AmbiguousCardError),
        ("8^8^8^8", LimitError),
    ],
)
def test_both_judges_refuse_a_card_with_the_type_of_its_fault(read, card, error):
    with pytest.raises(InputError) as raised:
        read(card, "fr")
    assert raised.type is error


def test_a_seed_repeats_a_deal_and_none_gives_a_new_one():
    assert new_game("diego", seed=1).view(0) == new_game("diego", seed=1).view(0)
    assert new_game("diego").view(0) != new_game("diego").view(0)
    assert new_game("diego", locale="en-GB").view(0).locale == "en"


def test_a_copy_goes_on_apart_and_an_illegal_move_changes_nothing():
    game = new_game("diego", seed=1)
    game.play(0, Passe(), at=3)
    copy = game.copy()
    copy.play(1, LetGo())
    with pytest.raises(IllegalMoveError, match="Only opponents"):
        game.play(0, LetGo())
    assert (len(game.log.entries), len(copy.log.entries), game.scores, game.winners) == (1, 2, (), ())
    assert log.replay(log.loads(log.dumps(copy.log))) == copy.state


def test_a_dekalko_answer_is_judged_as_at_a_table_and_never_by_its_player():
    deck = load_photo_deck("photos")
    game = new_game("dekalko", deck=deck, seed=0)
    while game.view(None).phase != "guessing":
        game.time_out()
    drawer = game.view(None).showing.drawer
    first, second = game.to_move
    with pytest.raises(IllegalMoveError, match="not a move that a seat can make"):
        game.play(first, JudgedGuess("anything", right=True))
    game.play(first, Guess("a blot"))
    game.play(second, Guess(game.view(drawer).labels["fr"].upper()))
    (reveal,) = game.view(None).reveals
    assert (reveal.winner, game.photo(drawer)) == (second, deck.photo(reveal.card))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: new_game("chess"), "dekalko and diego"),
        (lambda: new_game("dekalko"), "load_photo_deck"),
        (lambda: new_game("diego", deck=load_photo_deck()), "generate_deck"),
        (lambda: new_game("diego", players=0), "2 to 4 players"),
        (lambda: new_game("diego", options={"hand_pairs": False}), "DiegoOptions"),
        (lambda: make_bot("diego", "expert"), "easy, medium, hard"),
        (lambda: make_bot("dekalko", "easy"), r"make_bot\(game, level, seat=0\)"),
        (lambda: play_out(new_game("diego"), [make_bot("diego")]), "one bot a seat"),
    ],
)
def test_a_wrong_call_says_what_to_do(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
