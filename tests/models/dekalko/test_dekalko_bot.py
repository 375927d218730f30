from dataclasses import replace
from statistics import fmean

import numpy as np
import pytest
from traced_things import ScriptedGuesser, box, line, strays

from emptyseat.engine.dekalko.limits import checked_tracing
from emptyseat.engine.dekalko.moves import GiveUp, Guess, TakeCover, Think
from emptyseat.engine.dekalko.view import Answer, DekalkoView, Showing
from emptyseat.models.bot import LEVELS
from emptyseat.models.dekalko.bot.bot import DekalkoBot
from emptyseat.models.dekalko.bot.difficulty import DIFFICULTIES, at_skill, difficulty_of
from emptyseat.models.dekalko.drawing import length, read_strokes
from emptyseat.models.dekalko.tracer.contours import Contours

LABELS = ["house", "cat", "dog"]
WALLS = box(50, 50, 450, 350)
HOUSE = Contours(
    (500, 400), [WALLS], [line((100, 60 + 30 * row), (400, 60 + 30 * row)) for row in range(1, 9)]
)
TRACING = DekalkoView("tracing", bots=(0, 1, 2), labels={"en": "house"}, since=100, now=100, deadline=190)
SHOWING = Showing((((0.0, 500.0), (0.0, 500.0)),))
GUESSING = DekalkoView("guessing", bots=(0, 1, 2), showing=SHOWING, since=100, now=100, deadline=125)


def bot(opinion, **options):
    guesser = ScriptedGuesser(opinion if callable(opinion) else lambda strokes: opinion)
    return DekalkoBot(guesser, **{"labels": LABELS, "own_photo": lambda _: HOUSE, "level": "hard", **options})


def drawn(decision):
    return read_strokes(checked_tracing(decision.move.strokes))


def after(*texts):
    wrong = tuple(Answer(2, text, seconds=1) for text in texts)
    return replace(GUESSING, now=101, showing=replace(SHOWING, wrong_answers=wrong))


@pytest.fixture
def no_slips(monkeypatch):
    monkeypatch.setitem(DIFFICULTIES, "hard", replace(DIFFICULTIES["hard"], slips=0))


def test_it_traces_its_photo_in_sheet_units():
    strokes = drawn(bot({"house": 0.9}).decide(TRACING))
    assert strays(strokes, [2 * stroke for stroke in HOUSE.plain()]).max() < 20


def test_thinking_again_changes_nothing_and_asks_the_guesser_nothing():
    player = bot({"house": 0.9})
    first = player.decide(TRACING)
    asked = player.guesser.drawings_seen
    later = player.decide(replace(TRACING, now=101))
    assert (later.move, later.seconds) == (first.move, pytest.approx(first.seconds - 1))
    assert player.guesser.drawings_seen == asked


def test_a_card_is_studied_once_and_a_drawing_embedded_once_whoever_looks():
    first = bot({"house": 0.9})
    players = [
        replace(first, level=level, seed=seed, labels=labels, locale=locale)
        for level in LEVELS
        for seed, labels, locale in ((1, LABELS, "en"), (2, ["maison", "chat"], "fr"))
    ]
    for player in players:
        for view in (TRACING, replace(TRACING, seat=2, round=3), replace(TRACING, bots=(0,))):
            assert player.decide(view).move.strokes
    assert first.guesser.drawings_seen == 4
    for player in players:
        for view in (replace(GUESSING, phase="redraw"), replace(GUESSING, seat=2), after("dog")):
            assert player.decide(view).move
    assert first.guesser.drawings_seen == 5


@pytest.mark.parametrize("cards, tracings, files", [(False, False, 0), (True, False, 1), (True, True, 2)])
def test_it_writes_to_the_cache_only_what_it_is_asked_to(cards, tracings, files, tmp_path, monkeypatch):
    monkeypatch.setenv("EMPTYSEAT_CACHE", str(tmp_path))
    player = bot({"house": 0.9}, cards_on_disk=cards, tracings_on_disk=tracings)
    assert player.decide(TRACING) and player.decide(GUESSING)
    assert len(list(tmp_path.glob("*/*"))) == files


def test_its_luck_follows_the_drawing_and_holds_while_it_thinks_again():
    player, answers = bot({"cat": 0.6, "dog": 0.3}, level="easy"), set()
    for x in range(20):
        view = replace(GUESSING, showing=Showing((((x, 500.0), (0.0, 500.0)),)))
        answer = player.decide(view).move
        assert player.decide(replace(view, now=103, step=7)).move == answer
        assert player.decide(replace(view, phase="redraw")).move.thoughts[0].label == answer.text
        answers.add(answer.text)
    assert answers == {"cat", "dog"}


def test_among_bots_a_telling_outline_will_do_but_people_get_the_whole_outline_and_more():
    player = bot({"house": 0.95})
    assert length(drawn(player.decide(TRACING))) < 1.05 * length([2 * WALLS])
    for_people = drawn(player.decide(replace(TRACING, bots=(0, 1))))
    assert strays([2 * WALLS], for_people).max() < 30 and strays(for_people, [2 * WALLS]).max() > 50


def test_it_draws_on_until_the_drawing_can_be_guessed():
    def needs_inner_lines(strokes):
        return {"house": 0.9 if any(stroke is HOUSE.inner[0] for stroke in strokes) else 0.01}

    assert length(drawn(bot(needs_inner_lines).decide(TRACING))) > 1.2 * length([2 * WALLS])


def test_with_the_last_cover_it_takes_its_time():
    player = bot({"house": 0.9})
    last = replace(TRACING, now=101, covers=(None, 3, 2), covers_left=(1,))
    assert length(drawn(player.decide(last))) > length(drawn(player.decide(TRACING)))


@pytest.mark.parametrize("seconds", [1, 4, 12])
def test_it_beats_the_time_limit_with_what_its_pen_could_draw(seconds):
    player, with_people = bot({"house": 0.9}, level="easy"), replace(TRACING, bots=(0,))
    hurried = player.decide(replace(with_people, deadline=100 + seconds))
    assert hurried.seconds < seconds
    assert length(drawn(hurried)) < length(drawn(player.decide(with_people)))


@pytest.mark.parametrize("sure_of_theirs, kept", [(1.0, True), (0.1, False)])
def test_a_stand_in_keeps_the_better_tracing(sure_of_theirs, kept):
    player = bot(lambda strokes: {"house": sure_of_theirs if len(strokes[0]) == 2 else 0.5})
    decision = player.decide(replace(TRACING, strokes=SHOWING.strokes, now=150))
    assert (decision.move.strokes is None) == kept and decision.seconds == 0


def test_a_blank_photo_or_a_bare_view_stalls_nothing():
    assert bot({}, own_photo=lambda _: Contours((9, 9), [], [])).decide(TRACING).move == TakeCover()
    assert bot({"house": 0.9}).decide(DekalkoView("tracing")).move.strokes
    assert bot({"boat": 0.9}).decide(replace(TRACING, labels={"fr": "bateau"})).move.strokes


@pytest.mark.parametrize(
    "view",
    [
        replace(TRACING, covers=(3, None, None)),
        replace(TRACING, phase="countdown"),
        replace(GUESSING, answered=True),
        replace(GUESSING, seat=SHOWING.drawer),
        replace(GUESSING, seat=None),
        replace(GUESSING, phase="redraw", has_thought=True),
    ],
)
def test_it_waits_when_it_has_no_move(view):
    assert bot({"cat": 0.9}).decide(view) is None


@pytest.mark.usefixtures("no_slips")
def test_it_guesses_from_the_view_alone():
    def no_photo(round_number):
        raise AssertionError("It looked at a photo.")

    player = bot({"cat": 0.7, "dog": 0.2}, own_photo=no_photo)
    assert player.decide(GUESSING).move == Guess("cat")
    thinking = player.decide(replace(GUESSING, phase="redraw")).move
    assert isinstance(thinking, Think) and [thought.label for thought in thinking.thoughts] == ["cat", "dog"]


@pytest.mark.usefixtures("no_slips")
def test_it_answers_later_when_unsure():
    assert bot({"cat": 0.95}).decide(GUESSING).seconds + 1 < bot({"cat": 0.3}).decide(GUESSING).seconds


@pytest.mark.usefixtures("no_slips")
@pytest.mark.parametrize("wrong", ["cat", "CAT", "a cat", "cats", "chat", "un chat", "kitten"])
def test_it_never_repeats_a_wrong_answer(wrong):
    assert bot({"cat": 0.9, "dog": 0.05}).decide(after(wrong)).move == Guess("dog")


@pytest.mark.usefixtures("no_slips")
@pytest.mark.parametrize("wrong, answer", [("hosre", "dog"), ("chevaux", "dog"), ("house", "horse")])
def test_a_misspelling_rules_a_label_out_but_a_look_alike_does_not(wrong, answer):
    player = bot({"horse": 0.9, "dog": 0.05}, labels=["horse", "dog"])
    assert player.decide(after(wrong)).move == Guess(answer)


@pytest.mark.usefixtures("no_slips")
def test_it_gives_up_when_nothing_fits():
    assert bot({"lion": 0.01}, labels=["lion"]).decide(GUESSING).move == GiveUp()
    assert bot({"cat": 1.0}).decide(after("cat")).move == GiveUp()
    assert bot({"cat": 1.0}).decide(replace(GUESSING, showing=Showing(()))).move == GiveUp()


@pytest.mark.usefixtures("no_slips")
def test_after_a_close_answer_it_tries_a_cousin():
    player = bot({"lion": 0.8, "house": 0.15, "tiger": 0.01}, labels=["lion", "house", "tiger"])
    second = player.decide(replace(GUESSING, now=106, close_answer=Answer(0, "lion", seconds=6)))
    assert second.move == Guess("tiger") and second.seconds > 2


@pytest.mark.usefixtures("no_slips")
def test_it_needs_time_to_see_and_then_to_type():
    def seconds(label, seed):
        return bot({label: 1.0}, labels=[label], seed=seed).decide(GUESSING).seconds

    assert seconds("hippopotamus", 0) - seconds("cat", 0) == pytest.approx(9 * DIFFICULTIES["hard"].typing)
    assert min(seconds("horse", seed) for seed in range(200)) > 2


def test_bots_of_one_table_have_thoughts_of_their_own():
    player = bot({"cat": 0.9, "dog": 0.06, "house": 0.02})
    views = [replace(GUESSING, phase="redraw", seat=seat, players=6) for seat in (0, 2, 3, 4, 5)]
    assert len({player.decide(view).move.thoughts for view in views}) == 5


def test_the_adaptive_level_follows_the_best_person_within_a_game():
    def seconds(scores, skill=0.5):
        player = bot({"house": 0.9}, level="adaptive", skill=skill)
        return player.decide(replace(TRACING, bots=(0, 1), scores=scores)).seconds

    assert seconds((20, 4, 2)) > seconds((10, 4, 10)) == seconds(()) > seconds((2, 4, 20))
    assert seconds((), skill=0.1) > seconds((), skill=0.9)
    assert at_skill(1) == at_skill(7) == DIFFICULTIES["hard"]


def test_it_answers_before_the_time_limit():
    assert bot({"cat": 0.2}, level="easy").decide(replace(GUESSING, deadline=102)).seconds < 2


def test_higher_levels_are_quicker_and_err_less():
    answers = [
        [bot({"cat": 0.9, "dog": 0.05}, level=level, seed=seed).decide(GUESSING) for seed in range(200)]
        for level in LEVELS
    ]
    easy, medium, hard = (fmean(answer.seconds for answer in level) for level in answers)
    assert easy > medium > hard
    easy, medium, hard = (sum(answer.move != Guess("cat") for answer in level) for level in answers)
    assert easy > medium > hard


def test_higher_levels_lean_more_on_deck_memory_but_never_to_judge_their_own_drawing():
    weights = []

    def recall(beliefs, embeddings, labels, weight):
        weights.append(weight)
        return np.full((len(embeddings), len(labels)), 0.2)

    memory = type("Memory", (), {"labels": ("Mémé",), "recall": staticmethod(recall)})()
    for level in LEVELS:
        bot({}, level=level, memory=memory).decide(GUESSING)
        bot({"house": 0.5}, level=level, memory=memory).decide(replace(TRACING, strokes=SHOWING.strokes))
    assert len(weights) == 3 and weights[0] < weights[1] < weights[2]


@pytest.mark.parametrize("seed", [1, -5, 2**70])
def test_each_bot_of_a_table_has_its_own_manner(seed):
    assert len({difficulty_of(DIFFICULTIES["easy"], seed, seat) for seat in range(6)}) == 6
