import json

import pytest
from engine_tables import guessing_table
from pydantic import TypeAdapter, ValidationError

from emptyseat.engine import log
from emptyseat.engine.errors import InputError
from emptyseat.engine.games import GAMES

# As version 1 wrote it. It must always replay to the same scores.
STORED = {
    "version": 1,
    "game": "diego",
    "rules_version": 1,
    "setup": {
        "players": 2,
        "cards": [{"text": f"{n % 3}+0×{n}", "family": str(n % 3), "kind": "sum"} for n in range(18)],
        "locale": "fr",
        "options": {
            "challenge_seconds": 15,
            "turn_seconds": 90,
            "hand_pairs": True,
            "end_at_first_passes": False,
        },
        "bots": [1],
    },
    "entries": [
        {
            "now": 1,
            "seat": 0,
            "move": {"type": "diego", "card": "0+0×0", "partner": "0+0×12", "from_hand": False},
        },
        {"now": 2, "seat": 1, "move": {"type": "pas_diego"}},
        {"now": 3, "seat": 1, "move": {"type": "passe"}},
        {"now": 4, "seat": 0, "move": {"type": "let_go"}},
        {"now": 94, "seat": None, "move": {"type": "timeout"}},
        {"now": 109, "seat": None, "move": {"type": "timeout"}},
    ],
}


def test_a_stored_game_replays():
    stored = log.loads("\ufeff" + json.dumps(STORED))
    assert stored.game.scores(log.replay(stored)) == (0, -4)
    assert log.loads(log.dumps(stored)) == stored


def test_a_game_in_progress_comes_back():
    table = guessing_table()
    assert log.replay(log.loads(log.dumps(table.log))) == table.state


@pytest.mark.parametrize(
    ("change", "code", "named"),
    [
        ({"version": 3}, "newer_version", "This log was made"),
        ({"rules_version": 9}, "newer_version", "version 9"),
        ({"version": None}, "bad_log", "no version"),
        ({"game": "chess"}, "bad_log", "known game"),
        ({"setup": {"players": 2}}, "bad_log", "cards"),
        ({"entries": [{"now": 1, "seat": 0, "move": {"type": "jump"}}]}, "bad_log", "jump"),
        ({"entries": [{"now": float("nan"), "seat": 0, "move": {"type": "passe"}}]}, "bad_log", "finite"),
        ({"entries": STORED["entries"][1:]}, "bad_log", "Move 1"),
    ],
)
def test_a_bad_log_is_refused_with_its_cause(change, code, named):
    with pytest.raises(InputError, match=named) as caught:
        log.replay(log.loads(json.dumps(STORED | change)))
    assert caught.value.code == code


@pytest.mark.parametrize("text", ["", "[]", "{", "[" * 100_000, b"\xff\xff\xff"], ids=range(5))
def test_other_text_is_no_log(text):
    with pytest.raises(InputError, match="not a game log"):
        log.loads(text)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize(
    "move",
    [
        {"type": "timeout"},
        {"type": "takeover", "bot": True},
        {"type": "judged_guess", "text": "cat", "right": True},
        {"type": "guess", "text": "cat", "right": True},
        {"type": "judged_cover", "strokes": []},
        {"type": "think", "thoughts": []},
    ],
)
def test_a_person_cannot_send_the_tables_moves(game, move):
    with pytest.raises(ValidationError):
        TypeAdapter(game.seat_move_type).validate_python(move)
