import pytest
from api_clients import api_client, problem

from emptyseat.service.diego.check_schemas import MAX_BATCH


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with api_client(tmp_path_factory.mktemp("diego")) as client:
        yield client


def check(client, a, b, **more):
    return client.post("/v1/diego/check", json={"a": a, "b": b, **more})


def test_both_judges_answer_and_the_referee_decides(client):
    answer = check(client, "28×1/16", "1,75").json()
    assert (answer["same_family"], answer["decided_by"]) == (True, "exact")
    for judge in ("exact", "learned"):
        assert [answer[judge][field] for field in ("same_family", "a", "b")] == [True, "7/4", "7/4"]
    assert answer["learned"]["probability"] > 0.5
    assert "28/16" in answer["exact"]["steps"][0]


def test_the_checker_decides_what_the_referee_cannot_read(client):
    answer = check(client, "sept quarts", "1,75").json()
    assert (answer["same_family"], answer["decided_by"], answer["exact"]) == (True, "learned", None)


def test_a_doubted_verdict_says_so_with_the_reading_made(client):
    answer = check(client, "le triple à 1", "3").json()
    assert (answer["same_family"], answer["doubted"]) == (True, True)
    assert [(one["card"], one["reading"]) for one in answer["doubts"]] == [("le triple à 1", "3 × 1")]
    assert answer["learned"]["probability"] < 0.9
    assert not check(client, "12 divisé par 4", "3").json()["doubted"]
    families = client.post("/v1/diego/families", json={"cards": ["3", "le triple à 1"]}).json()
    assert families["doubts"] == answer["doubts"]


def test_a_wrong_pair_is_explained_in_its_language(client):
    french = check(client, "2/5", "2,5").json()["explanation"]
    english = check(client, "2/5", "2.5", locale="en").json()["explanation"]
    assert french["misconception"] == english["misconception"] is not None
    assert french["advice"] != english["advice"]


def test_a_card_with_two_values_has_both_named(client):
    (card,) = check(client, "1,000", "1").json()["ambiguous"]
    assert (card["card"], card["values"]) == ("1,000", ["1", "1000"])


@pytest.mark.parametrize(
    "card", ["1/0", "9^9^9", "8^8^8^8", "bonjour", "7" * 5000, "(" * 99 + "1" + ")" * 99]
)
def test_a_card_that_neither_judge_reads_is_named(client, card):
    assert card[:20] in problem(check(client, "1/2", card), 422)["detail"]


def test_a_refused_pair_does_not_stop_its_batch(client):
    pairs = [{"a": a, "b": "2/5"} for a in ("6/15", "7" * 5000, "2,5")]
    right, refused, wrong = client.post("/v1/diego/check/batch", json={"pairs": pairs}).json()["results"]
    assert right == {"verdict": check(client, "6/15", "2/5").json(), "problem": None}
    assert (refused["verdict"], refused["problem"]["status"]) == (None, 422)
    assert wrong["verdict"]["same_family"] is False


def test_a_batch_has_a_limit(client):
    answer = client.post("/v1/diego/check/batch", json={"pairs": [{"a": "1", "b": "1"}] * (MAX_BATCH + 1)})
    assert str(MAX_BATCH) in problem(answer, 422)["detail"]


def test_cards_are_sorted_into_families(client):
    cards = ["7/4", "2/5", "1/0", "1,75", "6×1/15", "1</<2"]
    answer = client.post("/v1/diego/families", json={"cards": cards}).json()
    assert answer["families"] == [
        {"value": "7/4", "cards": ["7/4", "1,75", "1</<2"], "indices": [0, 3, 5]},
        {"value": "2/5", "cards": ["2/5", "6×1/15"], "indices": [1, 4]},
    ]
    assert [card["index"] for card in answer["refused"]] == [2]


def test_a_card_is_typeset_as_parts(client):
    (fraction,), (words,) = client.post("/v1/diego/typeset", json={"cards": ["7/4", "<b>"]}).json()["cards"]
    assert fraction == {"kind": "fraction", "text": "7", "other": "4"}
    assert words == {"kind": "text", "text": "<b>", "other": ""}
