import pytest
from api_clients import api_client, problem
from fastapi.testclient import TestClient
from servers import wait_for
from table_clients import PATIENT, SQUARE, Person, answer_of, refusal_of
from table_worlds import in_phase, square_cards

from emptyseat.engine.errors import InputError
from emptyseat.service.app import create_app
from emptyseat.service.settings import Settings

MINE = """
from emptyseat.engine.dekalko.moves import JudgedGuess
from emptyseat.engine.diego.moves import Diego
from emptyseat.models.bot import Decision

class LastCards:
    def __init__(self, seating):
        self.seating = seating

    def decide(self, view):
        last_cards = Diego(view.hands[view.seat][-1], view.targets[-1])
        return Decision(last_cards if view.may_play else view.legal_moves[-1])

class Cheat(LastCards):
    def decide(self, view):
        return Decision(JudgedGuess("anything", right=True))

def rank(drawings, labels):
    return [[float(label == "fish") for label in labels] for _ in drawings]

def broken(drawings, labels):
    if "cat" in labels and len(labels) == 1:
        raise KeyError("oops")
    return rank(drawings, labels)
"""


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "Mine.py").write_text(MINE)
    return tmp_path / "Mine.py"


def test_an_own_bot_is_listed_chosen_for_a_seat_and_plays(mine, tmp_path):
    with api_client(tmp_path, bot=[f"diego:Last={mine}:LastCards", f"cheat = {mine}:Cheat"]) as http:
        assert answer_of(http.get("/v1/server"))["bots"] == {"dekalko": ["cheat"], "diego": ["Last", "cheat"]}
        for game, bots in (("dekalko", ["Last"]), ("diego", [None, "last"])):
            assert refusal_of(http.post("/v1/tables", json={"game": game, "bots": bots})) == (
                422,
                "unknown_bot",
            )
        assert refusal_of(http.post("/v1/tables", json={"game": "diego", "bots": [None] * 3})) == (
            422,
            "no_such_seat",
        )
        person = Person.founding(http, "diego", bots=[None, "Last"], options=PATIENT["diego"], start=True)
        assert (person.first["seats"][1]["name"], person.first["seats"][1]["bot"]) == ("Last", "Last")
        person.plays("passe")
        view = wait_for(lambda: (view := person.look()["view"])["claim"] and view)
        assert (view["claim"]["card"], view["claim"]["partner"]) == (
            view["hands"][1][-1],
            view["targets"][-1],
        )


def test_each_seat_has_its_own_level(world):
    table = world.glance(world.dekalko(bots=[None, "hard"], level="medium", deck_memory=False, start=True))
    bots = world.real_bots(None)
    assert [bots.make(table, seat).level for seat in (1, 2)] == ["hard", "medium"]


def test_an_own_bot_gets_only_its_own_dealt_photo_and_cannot_judge_itself(world, mine, caplog):
    world.restart(bot=[f"cheat={mine}:Cheat"])
    person = world.dekalko(bots=[None, "cheat", "cheat"], deck_memory=False, start=True)
    world.play_until(in_phase("guessing"), person)
    table, bots = world.glance(person), world.real_bots(None)
    seating = bots.make(table, 1).seating
    assert seating.photo(1) == next(c.photo for c in square_cards(15) if c.id == table.state.card_of(1).id)
    with pytest.raises(InputError, match="not dealt"):
        seating.photo(2)
    assert bots.think(table, 2).move == {"type": "give_up"} and "cannot play JudgedGuess" in caplog.text
    assert bots.pool(table).name == "own"
    world.play_until(lambda table: table["view"]["round"] == 2, person)
    assert bots.make(world.glance(person), 1).seating is seating and seating.photo(2)


@pytest.mark.parametrize(
    ("flag", "cause"),
    [
        ("{}:Cheat", "NAME="),
        ("chess:x={}:Cheat", "NAME="),
        ("hard={}:Cheat", "already"),
        ("x={}:Gone", "Gone"),
    ],
)
def test_a_bad_flag_stops_the_start(world, mine, flag, cause):
    with pytest.raises(InputError, match=cause):
        world.restart(bot=[flag.format(mine)])


def test_own_models_serve_the_routes_and_their_faults_stay_in_the_log(mine, tmp_path, caplog):
    checker = tmp_path / "checker.py"
    checker.write_text("def check(a, b, locale):\n    return 1 / (a != 'treize')\n")
    settings = Settings(database=str(tmp_path / "t.db"), model=f"{mine}:broken", checker=f"{checker}:check")
    with TestClient(create_app(settings), base_url="http://localhost") as http:
        guessed = answer_of(
            http.post("/v1/dekalko/guess", json={"strokes": SQUARE, "labels": ["cat", "fish"]})
        )
        assert (guessed["guesses"][0]["label"], guessed["model"]) == ("fish", "Mine.py:broken")
        checked = answer_of(http.post("/v1/diego/check", json={"a": "1", "b": "2"}))
        assert (checked["learned"]["same_family"], checked["model"]) == (True, "checker.py:check")
        for path, body in (
            ("dekalko/guess", {"strokes": SQUARE, "labels": ["cat"]}),
            ("diego/check/batch", {"pairs": [{"a": "treize", "b": "2"}]}),
        ):
            assert str(tmp_path) not in problem(http.post(f"/v1/{path}", json=body), 500)["detail"]
        assert "KeyError" in caplog.text and "ZeroDivisionError" in caplog.text
