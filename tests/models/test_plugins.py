"""A user's own functions, in the places of the guesser and the checker."""

import made_up_sets
import pytest
from made_up_sets import shape_rows

from emptyseat.engine.diego.moves import Diego, LetGo, PasDiego, Passe
from emptyseat.engine.diego.view import Claim, DiegoView
from emptyseat.engine.errors import InputError, UnreadableCardError
from emptyseat.models.autoplay import play_out
from emptyseat.models.dekalko.drawing import read_strokes
from emptyseat.models.dekalko.guesser.guesser import load_guesser
from emptyseat.models.dekalko.seating import level_bot
from emptyseat.models.diego.bot import DiegoBot
from emptyseat.models.diego.checker import load_checker
from emptyseat.models.diego.judging import judge_pair
from emptyseat.training.arena.dekalko import DekalkoArena


def test_a_function_ranks_in_the_guessers_place():
    guesser = load_guesser("made_up_sets:count_corners")
    triangle = read_strokes(shape_rows(1)[0]["drawing"])
    fitting, unfitting = (guesser.rank([triangle], [last, "square"])[0] for last in ("triangle", "cat"))
    assert (fitting.guesses[0].label, fitting.guesses[0].probability) == ("triangle", pytest.approx(0.7))
    assert (fitting.nothing_fits, unfitting.nothing_fits) == (False, True)
    assert guesser.name == "made_up_sets:count_corners"


def test_dekalko_bots_answer_what_the_function_says(monkeypatch):
    def sure_of_the_first(drawings, labels):
        return [[0.99] + [0] * (len(labels) - 1) for _ in drawings]

    monkeypatch.setattr(made_up_sets, "sure", sure_of_the_first, raising=False)
    arena = DekalkoArena(model="made_up_sets:sure")
    match = arena.open_match(3, (0, 1, 2), seed=0)
    seatings = [arena.seating(match, seat, seat) for seat in range(3)]
    assert not play_out(match, [level_bot("hard", seating) for seating in seatings])
    answers = {answer.text for reveal in match.view(None).reveals for answer in reveal.answers}
    assert answers == {seatings[0].labels[0]}


def test_a_function_gives_the_learned_verdict():
    checker = load_checker("made_up_sets:same_text")
    in_digits, in_words = judge_pair(checker, "7/4", "1,75"), judge_pair(checker, "sept quarts", "1,75")
    assert (in_digits.same_family, in_digits.learned.probability) == (True, 0.2)
    assert (in_words.same_family, in_words.decided_by) == (False, "learned")


def test_a_function_may_refuse_a_pair(monkeypatch):
    monkeypatch.setattr(made_up_sets, "refuse", lambda a, b, locale: None, raising=False)
    with pytest.raises(UnreadableCardError, match="refuses"):
        load_checker("made_up_sets:refuse").check("1", "1")


def test_diego_bots_pair_and_counter_as_the_function_says(monkeypatch):
    monkeypatch.setattr(made_up_sets, "initial", lambda a, b, locale: a[0] == b[0], raising=False)
    bot = DiegoBot(load_checker("made_up_sets:initial"), "hard")

    def move(*targets, **more):
        return bot.decide(DiegoView((("2/5",), ("9",)), targets, family_sizes=(8, 8), **more)).move

    assert (move("0,4", "2,5"), move("0,4")) == (Diego("2/5", "2,5"), Passe())
    claims = [move(card, phase="challenge", seat=1, claim=Claim("2/5", card)) for card in ("0,4", "2,5")]
    assert claims == [PasDiego(), LetGo()]


def test_a_models_name_does_not_show_its_folder(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "mine.py").write_text("def check(a, b, locale):\n    return 1 / 0\n")
    checker = load_checker(f"{tmp_path}/mine.py:check")
    assert checker.name == "mine.py:check"
    with pytest.raises(InputError, match=r"ZeroDivisionError.*line 2"):
        checker.check("1", "1")
