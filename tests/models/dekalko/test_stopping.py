import pytest

from emptyseat.models.dekalko.bot.stopping import Race, Stop, best_stop, expected_cover, hesitation

FRAGMENT, OUTLINE, FINISHED = STOPS = [Stop(0.2, 4, 0.1), Stop(0.6, 12, 0.8), Stop(1, 30, 0.9)]


def test_the_expected_cover_falls_from_the_top_one_to_the_last():
    race = Race(0, (3, 2, 1), [20, 20])
    assert [expected_cover(race, seconds) for seconds in (0, 20, 1000)] == pytest.approx([3, 2, 1])


def test_rivals_who_are_late_have_still_not_taken_a_cover():
    assert expected_cover(Race(3000, (3, 2, 1), [10, 10]), 3000) == pytest.approx(3)


@pytest.mark.parametrize(
    "race, stop",
    [
        (Race(0, (3, 2, 1), [20, 20]), OUTLINE),
        (Race(0, (3, 2, 1), [200, 200]), FINISHED),
        (Race(0, (1,), []), FINISHED),
        (Race(0, (2, 2, 1), [20]), FINISHED),
    ],
)
def test_a_bot_hurries_only_when_a_cover_is_at_stake(race, stop):
    assert best_stop(STOPS, race) == stop


def test_a_fragment_will_do_if_it_is_sure_to_be_guessed():
    telling = Stop(0.2, 4, 0.85)
    assert best_stop([telling, OUTLINE, FINISHED], Race(0, (3, 2, 1), [12, 12])) == telling


def test_the_less_sure_the_later_and_then_not_at_all():
    assert hesitation(1) == 0 < hesitation(0.7) < hesitation(0.2) < 1
    assert hesitation(0.01) is None
