import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from emptyseat.engine.diego.moves import Diego, LetGo, PasDiego, Passe
from emptyseat.engine.diego.view import Claim, DiegoView, WonPair
from emptyseat.engine.errors import IllegalMoveError, InputError
from emptyseat.models.diego.checker import load_checker
from emptyseat.training.rl import diego_v0
from emptyseat.training.rl.diego_encoding import Encoding


@pytest.mark.filterwarnings("ignore::UserWarning")  # its advice against the dictionaries that masks need
@pytest.mark.parametrize(
    "settings",
    [{}, {"agents": 2, "opponents": []}, {"agents": 2, "opponents": ["easy", "hard"], "deck_level": 3}],
)
def test_it_passes_pettingzoos_own_tests(settings):
    env = diego_v0.env(**settings)
    env.reset(seed=0)
    for agent in env.possible_agents:
        env.action_space(agent).seed(0)
    api_test(env, num_cycles=200)
    seed_test(lambda: diego_v0.env(**settings), num_cycles=10)


def reward_of(env, choose, seed):
    env.reset(seed=seed)
    for _ in env.agent_iter():
        observation, reward, over, _, _ = env.last()
        env.step(None if over else choose(observation))
    return reward


def test_a_policy_that_reads_only_the_observation_beats_the_easy_bot_and_a_passer_loses():
    def pair_alike(seen):
        cards = seen["observation"][: (6 + 52) * 9].reshape(-1, 9)[:, :8]
        alike = (cards[6:] @ cards[:6].T).ravel() * seen["action_mask"][18:]
        return 18 + int(alike.argmax()) if alike.any() else pass_on(seen)

    def pass_on(seen):
        return 0 if seen["action_mask"][0] else 2

    env = diego_v0.env(opponents=["easy"])
    assert sum(reward_of(env, pair_alike, seed) for seed in range(6)) > 0
    assert reward_of(diego_v0.env(opponents=["hard"]), pass_on, 0) == -1


def test_every_target_has_its_actions_when_passes_turn_up_the_whole_pile():
    env = diego_v0.raw_env(agents=2, opponents=[])
    env.reset(seed=0)
    while not env.terminations[agent := env.agent_selection]:
        moves = env.moves(agent)
        assert set(moves.values()) == set(env.view(agent).legal_moves)
        env.step(0 if 0 in moves else 2)
    assert max(moves) == env.action_space(agent).n - 1
    assert env.rewards == {"player_0": 0, "player_1": 0}


def test_an_observation_is_as_worked_out_by_hand():
    view = DiegoView(
        hands=(("1/2",), ("3/4",)),
        targets=("0,75", "pomme"),
        phase="challenge",
        seat=1,
        claim=Claim("1/2", "0,75"),
        pairs=(WonPair(("0,5", "2/4"), seat=1), WonPair(("6/8", "3/6"), seat=0, side="pas_diego")),
        draw_pile=7,
    )
    encoding = Encoding(load_checker(), players=2, families=2, cards=14)
    seen = encoding.observation(view)
    half, three_quarters, unknown = np.eye(3).tolist()
    rows = seen[:-8].reshape(-1, 3).tolist()
    assert (rows[0], rows[6:8], rows[8], rows[14]) == (half, [three_quarters, unknown], three_quarters, half)
    assert rows[20:] == [half, three_quarters, half, [0, 0, 0], [0, 0, 0], unknown, [3, 1, 0]]
    assert seen[-8:].tolist() == [0, 1, 0, 0, 0, 1, 7, 0]
    assert encoding.moves(view) == {1: PasDiego(), 2: LetGo()}
    on_turn = DiegoView(view.hands, view.targets)
    assert encoding.moves(on_turn) == {0: Passe(), 18: Diego("1/2", "0,75"), 24: Diego("1/2", "pomme")}


def test_an_illegal_action_loses_or_in_the_raw_environment_raises():
    assert reward_of(diego_v0.env(), lambda seen: int(seen["action_mask"].argmin()), 0) == -1
    raw = diego_v0.raw_env()
    raw.reset(seed=0)
    with pytest.raises(IllegalMoveError, match="action mask"):
        raw.step(300)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [({"opponents": []}, "2 to 4 players"), ({"opponents": ["expert"]}, "easy, medium")],
)
def test_bad_settings_are_named(settings, cause):
    with pytest.raises(InputError, match=cause):
        diego_v0.env(**settings)
