import numpy as np
import pytest
from api_clients import api_client, problem

from emptyseat.models.dekalko.bot.difficulty import DIFFICULTIES
from emptyseat.models.diego import bot as diego
from emptyseat.service.dekalko.bot_routes import DekalkoMoveRequest
from emptyseat.service.dekalko.examples import FISH_PNG, HOUSE

CARDS = {"hands": [["7/4", "2/5"], ["2,5"]], "targets": ["1,75", "3"]}
GUESSING = {"phase": "guessing", "showing": {"strokes": HOUSE}}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with api_client(tmp_path_factory.mktemp("moves")) as client:
        yield client


def decide(client, game, view, **more):
    answer = client.post(f"/v1/{game}/move", json={"view": view, "level": "hard", **more})
    assert answer.status_code == 200, answer.text
    return answer.json()


def test_a_diego_bot_pairs_on_its_turn(client):
    decision = decide(client, "diego", CARDS)
    assert [decision["move"][field] for field in ("type", "card", "partner")] == ["diego", "7/4", "1,75"]
    assert decision["seconds"] > 0


@pytest.mark.parametrize(("partner", "move"), [("3", "pas_diego"), ("1,75", "let_go")])
def test_a_diego_bot_counters_only_a_wrong_pair(client, partner, move):
    view = {**CARDS, "phase": "challenge", "seat": 1, "claim": {"card": "7/4", "partner": partner}}
    assert decide(client, "diego", view)["move"]["type"] == move


def test_a_bot_with_nothing_to_do_has_no_move(client):
    assert decide(client, "diego", {**CARDS, "seat": 1})["move"] is None
    assert decide(client, "dekalko", {**GUESSING, "phase": "redraw"})["move"] is None


def test_a_dekalko_bot_traces_the_inline_photo_in_sheet_units(client):
    decision = decide(client, "dekalko", {"phase": "tracing"}, photo=FISH_PNG, seed=3)
    assert decision == decide(client, "dekalko", {"phase": "tracing"}, photo=FISH_PNG, seed=3)
    assert decision["move"]["type"] == "take_cover"
    xs, ys = np.hstack(decision["move"]["strokes"])
    assert 700 < xs.max() <= 1000
    assert 300 < ys.max() <= 500


def test_a_dekalko_bot_answers_with_the_clients_labels_and_repeats_no_wrong_answer(client):
    labels = ["house", "church", "barn", "tent", "castle"]
    heard = [{"seat": 2, "text": "Houses"}]
    view = {**GUESSING, "showing": {"strokes": HOUSE, "wrong_answers": heard}}

    def answers(view):
        moves = [decide(client, "dekalko", view, labels=labels, seed=seed)["move"] for seed in range(5)]
        return {move["text"] for move in moves if move["type"] == "guess"}

    assert set() < answers(GUESSING) <= set(labels)
    assert "house" not in answers(view)


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_with_no_seed_a_dekalko_bot_is_right_as_often_as_its_level_says(client, level):
    def answer(shift):
        view = {**GUESSING, "showing": {"strokes": [[[x + shift for x in xs], ys] for xs, ys in HOUSE]}}
        return decide(client, "dekalko", view, labels=["house", "fish"], level=level)["move"].get("text")

    right = np.mean([answer(shift) == "house" for shift in range(100)])
    assert right == pytest.approx(1 - DIFFICULTIES[level].slips, abs=0.15)


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_with_no_seed_or_step_a_diego_bot_pairs_as_often_as_its_level_says(client, level):
    views = [{"hands": [[f"{2 * n}/2"], ["0,5"]], "targets": [str(n)]} for n in range(2, 102)]
    pairs = np.mean([decide(client, "diego", view, level=level)["move"]["type"] == "diego" for view in views])
    assert pairs == pytest.approx(diego.DIFFICULTIES[level].finds, abs=0.15)


@pytest.mark.parametrize(("tag", "partner"), [("fr-BE", "5/4"), ("FR_ca", "5/4"), ("en-GB", "1250")])
def test_a_views_locale_may_be_regional(client, tag, partner):
    view = {"hands": [["1,250"], ["3"]], "targets": ["5/4", "1250"], "locale": tag}
    assert decide(client, "diego", view) == decide(client, "diego", {**view, "locale": tag[:2].lower()})
    assert decide(client, "diego", view)["move"]["partner"] == partner


def test_a_photos_name_may_be_under_a_regional_tag():
    view = {"phase": "tracing", "labels": {"en-GB": "fish", "fr-BE": "poisson"}}
    assert DekalkoMoveRequest(view=view).view.labels == {"en": "fish", "fr": "poisson"}


def test_a_view_from_a_table_is_taken_as_it_is(client):
    table = client.post("/v1/tables", json={"game": "diego", "start": True}).json()["table"]
    view = {**table["view"], "seat": table["view"]["active"]}
    assert decide(client, "diego", view)["move"]["type"] in ("diego", "passe")


@pytest.mark.parametrize(
    ("game", "view", "named"),
    [
        ("dekalko", {"phase": "tracing"}, "`photo`"),
        ("dekalko", {"phase": "guessing"}, "`showing`"),
        ("dekalko", {**GUESSING, "players": 10**9}, "`players`"),
        ("dekalko", {**GUESSING, "seat": -1}, "`seat`"),
        ("dekalko", {**GUESSING, "round": -1}, "`round`"),
        ("dekalko", {**GUESSING, "now": 1e300}, "`now`"),
        ("dekalko", {"phase": "guessing", "showing": {"strokes": [[[1, 2], [1]]]}}, "Stroke 1"),
        ("diego", {**CARDS, "active": 2}, "`active`"),
        ("diego", {**CARDS, "locale": "de-BE"}, "view.locale"),
        ("diego", {**CARDS, "hands": []}, "`hands`"),
        ("diego", {**CARDS, "targets": ["1"] * 501}, "`targets`"),
        ("diego", {**CARDS, "target": []}, "view.target"),
    ],
)
def test_an_impossible_view_has_its_fault_named(client, game, view, named):
    assert named in problem(client.post(f"/v1/{game}/move", json={"view": view}), 422)["detail"]
