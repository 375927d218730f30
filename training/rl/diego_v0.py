"""Diego as a PettingZoo environment. The version rises when observations, actions or rewards change."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from emptyseat.engine.diego.deck import Deck
from emptyseat.engine.diego.game import DIEGO
from emptyseat.engine.diego.generator import generate_deck
from emptyseat.engine.diego.moves import DiegoMove
from emptyseat.engine.diego.setup import DiegoOptions, DiegoSetup, cards_of
from emptyseat.engine.diego.view import DiegoView
from emptyseat.engine.errors import IllegalMoveError, InputError
from emptyseat.engine.match import Match
from emptyseat.models.bot import Bot, Level, check_level
from emptyseat.models.diego.bot import DiegoBot
from emptyseat.models.diego.checker import load_checker
from emptyseat.training.rl.diego_encoding import Encoding

_DECKS = 100  # each is made and read once, and shuffled for every game

Observation = dict[str, Any]
Opponent = Bot[DiegoView, DiegoMove]


def env(**settings: Any) -> AECEnv[str, Observation, Any]:
    """As in PettingZoo's own card games, an illegal action ends the game with a reward of -1."""
    strict = wrappers.TerminateIllegalWrapper(DiegoEnv(**settings), illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(strict))


@lru_cache(maxsize=_DECKS)
def _generated(number: int, level: int) -> Deck:
    return generate_deck(number, level=level)


class DiegoEnv(AECEnv[str, Observation, Any]):
    """Seats are drawn anew for each game. Opponents get their chance to counter in turn, clockwise."""

    metadata = {"name": "diego_v0", "render_modes": ["ansi"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        *,
        agents: int = 1,
        opponents: Sequence[Level | Opponent] = ("medium",),
        deck: Deck | None = None,
        deck_level: int = 2,
        options: DiegoOptions | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        if agents < 1:
            raise InputError("bad_option", "An environment needs at least one agent.")
        self.possible_agents = [f"player_{number}" for number in range(agents)]
        self.render_mode = render_mode
        self._opponents = [opponents] if isinstance(opponents, str) else list(opponents)
        self._deck, self._deck_level, self._options = deck, deck_level, options or DiegoOptions()
        self._checker, self._rng = load_checker(), Random()
        self._deal()
        view = self.match.view(None)
        self._encoding = Encoding(
            self._checker, len(view.hands), len(view.family_sizes), sum(view.family_sizes)
        )
        shape, actions = self._encoding.observation(view).shape, self._encoding.actions
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, self._encoding.cards, shape, np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng.seed(int(seed))
        self._deal()
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._play_on()

    def view(self, agent: str) -> DiegoView:
        """The cards as they are written, for an agent that reads them itself."""
        return self.match.view(self._seats.index(agent))

    def moves(self, agent: str) -> dict[int, DiegoMove]:
        """The agent's legal moves, by action. It has none while another is asked."""
        return self._encoding.moves(self.view(agent)) if agent == self.agent_selection else {}

    def observe(self, agent: str) -> Observation:
        mask = np.zeros(self._encoding.actions, np.int8)
        mask[list(self.moves(agent))] = 1
        return {"observation": self._encoding.observation(self.view(agent)), "action_mask": mask}

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        move = None if action is None else self.moves(agent).get(int(action))
        if move is None:
            raise IllegalMoveError("illegal_action", f"The action {action} is not in the action mask.")
        self.match.play(self._seats.index(agent), move)
        self._play_on()

    def render(self) -> str:
        view = self.match.view(None)
        names = [each if isinstance(each, str) else "bot" for each in self._seats]
        rows = [*zip(names, view.hands, strict=True), ("targets", view.targets)]
        if view.claim:
            rows.append((f"claim of {names[view.active]}", (view.claim.card, view.claim.partner)))
        return "\n".join(f"{name}: {' | '.join(cards)}" for name, cards in rows)

    def close(self) -> None:
        """There is nothing to release."""

    def _deal(self) -> None:
        rng = self._rng
        bots = [
            DiegoBot(self._checker, check_level(each), rng.getrandbits(31)) if isinstance(each, str) else each
            for each in self._opponents
        ]
        self._seats: list[str | Opponent] = [*self.possible_agents, *bots]
        rng.shuffle(self._seats)
        deck = self._deck or _generated(rng.randrange(_DECKS), self._deck_level)
        locale: Literal["fr", "en"] = "fr" if deck.locale == "fr" else "en"
        players = len(self._seats)
        setup = DiegoSetup(players, cards_of(deck), locale, self._options, bots=tuple(range(players)))
        self.match = Match(DIEGO, setup, rng.getrandbits(48))

    def _play_on(self) -> None:
        """Opponents move until an agent is to, or the game ends."""
        match = self.match
        while not match.is_over:
            seat = min(match.to_move, key=lambda seat: (seat - match.state.active) % len(self._seats))
            player = self._seats[seat]
            if isinstance(player, str):
                self.agent_selection = player
                return
            view = match.view(seat)
            decision = player.decide(view)
            match.play(seat, decision.move if decision else view.legal_moves[-1])
        for agent in self.agents:
            seat = self._seats.index(agent)
            self.rewards[agent] = -1 if seat not in match.winners else int(len(match.winners) == 1)
            self.terminations[agent] = True
            self.infos[agent] = {"seat": seat, "scores": match.scores}
        self._accumulate_rewards()


raw_env = DiegoEnv
