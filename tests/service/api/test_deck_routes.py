import base64

import pytest
from api_clients import api_client, problem
from own_cards import FAMILIES, PHONE, as_csv, cut_out, is_upright, phone_photo, saved
from sqlalchemy import select

from emptyseat.data.images import open_image
from emptyseat.service.storage import decks as deck_storage
from emptyseat.service.storage.schema import deck_cards, decks, photos


@pytest.fixture(scope="module")
def http(tmp_path_factory):
    with api_client(tmp_path_factory.mktemp("decks")) as client:
        yield client


class Maker:
    def __init__(self, http, game="dekalko", **fields):
        made = http.post("/v1/decks", json={"game": game, **fields})
        assert made.status_code == 201, made.text
        self.http, self.deck = http, made.json()

    def send(self, method, path="", token=None, **body):
        headers = {} if token == "" else {"Authorization": f"Bearer {token or self.deck['token']}"}
        return self.http.request(
            method, f"/v1/decks/{self.deck['id']}{path}", headers=headers, json=body or None
        )

    def add(self, photo=None, label="tomato", **fields):
        image = base64.b64encode(photo or saved(cut_out())).decode()
        return self.send("POST", "/cards", image=image, label=label, **fields)


def stored(http, table):
    with http.app.state.tables.database.reading() as connection:
        return connection.execute(select(table)).all()


def test_a_photo_deck_from_upload_to_deletion(tmp_path, database_url):
    with api_client(tmp_path, database=database_url) as http:
        maker = Maker(http, name="Vacances")
        first, second = maker.add(phone_photo(), "vélo", locale="fr").json(), maker.add().json()
        assert first["labels"] == {"en": "bicycle", "fr": "vélo"}
        photo = maker.send("GET", f"/cards/{first['id']}/photo")
        assert is_upright(open_image(photo.content)) and PHONE.encode() not in photo.content
        assert photo.headers["cache-control"] == "no-store"
        assert maker.send("GET", "/pdf").content.startswith(b"%PDF")

        renamed = maker.send("PUT", f"/cards/{first['id']}", label="<b>Mé\0mé", accepted=["mamie"]).json()
        assert (renamed["labels"]["fr"], renamed["accepted"]) == ("<b>Mémé", ["mamie"])
        assert maker.send("GET").json()["cards"] == [renamed, second]
        assert maker.send("DELETE", f"/cards/{second['id']}").status_code == 204
        for card in (second["id"], "%00"):
            assert problem(maker.send("GET", f"/cards/{card}/photo"), 404)["code"] == "unknown_card"

        assert maker.deck["token"] not in repr(stored(http, decks))
        assert [bool(row.contours) for row in stored(http, photos)] == [True]
        assert maker.send("DELETE").status_code == 204
        assert problem(maker.send("GET"), 404)["code"] == "unknown_deck"
        assert not stored(http, deck_cards) and not stored(http, photos)


def test_only_its_own_token_opens_a_deck(http):
    maker, other = Maker(http), Maker(http)
    card = f"/cards/{maker.add().json()['id']}"
    before = maker.send("GET").json()
    for token, status in (("", 401), (other.deck["token"], 403)):
        for method, path in (
            ("GET", ""),
            ("GET", "/pdf"),
            ("GET", f"{card}/photo"),
            ("DELETE", card),
            ("DELETE", ""),
        ):
            problem(maker.send(method, path, token), status)
        problem(maker.send("PUT", card, token, label="cat"), status)
        problem(maker.add(token=token), status)
    problem(other.send("GET", f"{card}/photo"), 404)
    problem(other.send("DELETE", card), 404)
    assert maker.send("GET").json() == before
    assert maker.deck["id"] not in http.get("/v1/decks").text


def test_built_in_decks_are_open_to_all_and_changed_by_none(http):
    listed = http.get("/v1/decks").json()["decks"]
    assert [deck["id"] for deck in listed] == ["photos", "illustrations", "generated", "sheet"]
    card = http.get("/v1/decks/photos").json()["cards"][0]
    assert open_image(http.get(f"/v1/decks/photos/cards/{card['id']}/photo").content).mode == "RGBA"
    assert "1.75" in http.get("/v1/decks/sheet?locale=en").text
    pdfs = [http.get(f"/v1/decks/generated/pdf?families=3&seed={seed}").content for seed in (1, 1, 2)]
    assert pdfs[0] == pdfs[1] != pdfs[2]
    assert problem(http.delete("/v1/decks/photos"), 403)["code"] == "built_in_deck"


def test_the_vocabulary_lines_up_across_languages(http):
    en, fr = (http.get(f"/v1/dekalko/vocabulary?locale={tag}").json()["words"] for tag in ("en", "fr-BE"))
    assert ("cat", "chat") in [(a["label"], b["label"]) for a, b in zip(en, fr, strict=True)]


@pytest.mark.parametrize(
    "source", [{"families": FAMILIES}, {"file": base64.b64encode(as_csv(FAMILIES, ";", "cp1252")).decode()}]
)
def test_families_typed_or_uploaded_are_played(http, source):
    maker = Maker(http, "diego", **source)
    assert maker.send("GET").json()["families"] == FAMILIES
    assert problem(maker.add(), 422)["code"] == "not_a_photo_deck"
    table = {"game": "diego", "deck": maker.deck["id"], "deck_token": maker.deck["token"]}
    assert http.post("/v1/tables", json=table).status_code == 201


def test_a_wrong_card_comes_with_its_row_and_value(http):
    families = [FAMILIES[0], [], ["2/5", *FAMILIES[1][1:]]]
    refusal = problem(http.post("/v1/decks", json={"game": "diego", "families": families}), 422)
    fault = {"code": "wrong_card", "row": 3, "column": 1, "card": "2/5", "value": "0,4", "expected": "0,25"}
    assert refusal.items() >= fault.items()
    assert refusal["faults"] == [{**fault, "detail": refusal["detail"]}]


def test_bad_input_names_its_cause_and_stores_nothing(http):
    maker = Maker(http)
    large = {"game": "diego", "file": base64.b64encode(b"1\n" * 500_001).decode()}
    for code, response in {
        "bad_image": maker.add(b"cut short"),
        "empty_label": maker.add(label=" ? "),
        "empty_deck": maker.send("GET", "/pdf"),
        "families_or_file": http.post("/v1/decks", json={"game": "diego"}),
        "file_too_large": http.post("/v1/decks", json=large),
    }.items():
        assert problem(response, 422)["code"] == code
    assert maker.send("GET").json()["size"] == 0


@pytest.mark.parametrize(("scope", "status"), [("_per_client", 429), ("", 503)])
def test_limits_on_decks_and_photos_lift_when_a_deck_is_deleted(tmp_path, scope, status):
    with api_client(tmp_path, **{f"max_decks{scope}": 2, f"max_photos{scope}": 1}) as http:
        first, second = Maker(http), Maker(http)
        assert first.add().status_code == 201
        for refused in (second.add(), http.post("/v1/decks", json={"game": "dekalko"})):
            assert problem(refused, status) and refused.headers["retry-after"]
        first.send("DELETE")
        assert Maker(http).add().status_code == 201


def test_a_full_deck_is_refused_before_the_photo_is_opened(http, monkeypatch):
    monkeypatch.setattr(deck_storage, "MAX_CARDS", 1)
    maker = Maker(http)
    maker.add()
    assert problem(maker.add(b"cut short"), 422)["code"] == "too_many_cards"
