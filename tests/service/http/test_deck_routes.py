import base64
import time
from datetime import datetime

import pytest
from api_clients import api_client, problem
from own_cards import FAMILIES, PHONE, as_csv, cut_out, is_upright, phone_photo, saved
from sqlalchemy import select, update
from table_clients import answer_of

from emptyseat.data.deck_archives import deck_from_archive
from emptyseat.data.images import open_image
from emptyseat.engine.diego.generator import generate_deck
from emptyseat.service.dekalko import photo_store
from emptyseat.service.storage.expiry import DAY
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

    def content(self):
        return {**self.send("GET").json(), "expires_at": None}

    def file(self):
        return base64.b64encode(self.send("GET", "/file").content).decode()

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
    before = maker.content()
    for token, status in (("", 401), (other.deck["token"], 403)):
        for method, path in (
            ("GET", ""),
            ("GET", "/pdf"),
            ("GET", "/file"),
            ("GET", f"{card}/photo"),
            ("DELETE", card),
            ("DELETE", ""),
        ):
            problem(maker.send(method, path, token), status)
        problem(maker.send("PUT", card, token, label="cat"), status)
        problem(maker.send("PATCH", "", token, name="Mine"), status)
        problem(maker.add(token=token), status)
    problem(other.send("GET", f"{card}/photo"), 404)
    problem(other.send("DELETE", card), 404)
    assert maker.content() == before
    assert maker.deck["id"] not in http.get("/v1/decks").text


def test_built_in_decks_are_open_to_all_and_changed_by_none(http):
    listed = http.get("/v1/decks").json()["decks"]
    assert [deck["id"] for deck in listed] == ["everyday", "photos", "illustrations", "generated", "sheet"]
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


def test_a_deck_is_renamed_and_its_families_replaced_under_the_same_key(http):
    numbers, pictures = Maker(http, "diego", families=FAMILIES), Maker(http)
    changed = [["trois quarts", "0,75", "75 %", "3/4", "6/8", "9/12", "1 - 1/4", "3 × 1/4"], *FAMILIES[:2]]
    assert numbers.send("PATCH", families=changed).json()["name"] == "My deck"
    for maker in (numbers, pictures):
        assert maker.send("PATCH", name=" CM2  B ").json()["name"] == "CM2 B"
    wrong = [changed[0], ["2/5", *FAMILIES[1][1:]]]
    assert problem(numbers.send("PATCH", name="Lost", families=wrong), 422)["code"] == "wrong_card"
    assert problem(pictures.send("PATCH", families=FAMILIES), 422)["code"] == "not_a_diego_deck"
    assert (numbers.content()["name"], numbers.content()["families"]) == ("CM2 B", changed)
    table = {"game": "diego", "deck": numbers.deck["id"], "deck_token": numbers.deck["token"], "start": True}
    assert http.post("/v1/tables", json=table).status_code == 201


def test_a_french_deck_is_saved_from_english(http):
    families = [["1,250", "5/4", "1,25", "125 %", "10/8", "1 1/4", "1 + 1/4", "2 - 3/4"], *FAMILIES[:2]]
    maker = Maker(http, "diego", families=families, locale="en")
    assert maker.deck["locale"] == maker.send("PATCH", families=families[::-1]).json()["locale"] == "fr"


def test_the_cells_that_are_not_cards_are_named(http):
    sheet = base64.b64encode(as_csv([["Fractions du CM2"], *FAMILIES], ";")).decode()
    passed_over = Maker(http, "diego", file=sheet).deck["passed_over"]
    assert passed_over == [{"row": 1, "column": 1, "text": "Fractions du CM2", "is_sheet": False}]


def test_any_use_keeps_a_deck_and_its_answer_says_until_when(http):
    maker = Maker(http)
    card = maker.add().json()["id"]
    own = decks.c.id == maker.deck["id"]

    def is_kept_by(path, token=None):
        with http.app.state.tables.database.writing() as connection:
            connection.execute(update(decks).where(own).values(used_at=start - DAY))
        maker.send("GET", path, token)
        return next(row.used_at for row in stored(http, decks) if row.id == maker.deck["id"]) >= start

    start = time.time()
    assert all(map(is_kept_by, ("", "/pdf", "/file", f"/cards/{card}/photo")))
    assert not is_kept_by("", "another token")
    expiry = datetime.fromisoformat(maker.send("GET").json()["expires_at"]).timestamp()
    assert int(start) <= expiry - 90 * DAY <= time.time()


def test_a_downloaded_deck_is_uploaded_again_whole(http):
    numbers, pictures = Maker(http, "diego", name="CM2", families=FAMILIES), Maker(http, name="Été")
    pictures.add(label="Mémé", locale="fr", translation="Gran", accepted=["mamie"])
    pictures.add(phone_photo())
    assert pictures.content()["cards"][0]["labels"] == {"en": "Gran", "fr": "Mémé"}

    def inside(maker):
        name, deck = deck_from_archive(maker.send("GET", "/file").content)
        return name, getattr(deck, "families", None) or [(c.labels, c.accepted, c.photo) for c in deck.cards]

    for maker in (numbers, pictures):
        assert inside(Maker(http, maker.deck["game"], file=maker.file())) == inside(maker)
    assert Maker(http, name="Other", file=pictures.file()).deck["name"] == "Other"
    for game, maker, code in (
        ("diego", pictures, "not_a_diego_deck"),
        ("dekalko", numbers, "not_a_photo_deck"),
    ):
        assert problem(http.post("/v1/decks", json={"game": game, "file": maker.file()}), 422)["code"] == code


def test_a_photo_sent_again_with_its_key_is_added_once(http, monkeypatch):
    monkeypatch.setattr(photo_store, "MAX_CARDS", 2)
    maker, body = Maker(http), {"image": base64.b64encode(saved(cut_out())).decode(), "label": "egg"}

    def add(key):
        headers = {"Authorization": f"Bearer {maker.deck['token']}", "Idempotency-Key": key}
        return http.post(f"/v1/decks/{maker.deck['id']}/cards", json=body, headers=headers).json()

    first, second, again = map(add, ("1", "2", "1"))
    assert first == again and maker.content()["cards"] == [first, second]


def test_a_decks_file_past_the_quota_leaves_nothing(tmp_path):
    with api_client(tmp_path, max_photos_per_client=3) as http:
        maker = Maker(http)
        maker.add(), maker.add()
        problem(http.post("/v1/decks", json={"game": "dekalko", "file": maker.file()}), 429)
        assert (len(stored(http, decks)), len(stored(http, photos))) == (1, 2)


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
    monkeypatch.setattr(photo_store, "MAX_CARDS", 1)
    maker = Maker(http)
    maker.add()
    assert problem(maker.add(b"cut short"), 422)["code"] == "too_many_cards"


def test_a_generated_deck_is_dealt_afresh_as_a_table_would_deal_it(http):
    def families(query):
        return answer_of(http.get(f"/v1/decks/generated?{query}"))["families"]

    assert families("seed=7") == families("seed=7") != families("seed=8")
    asked = families("seed=7&school_level=2&families=3&kinds=decimal&kinds=fraction&locale=en")
    made = generate_deck(7, families=3, level=2, kinds=["decimal", "fraction"], locale="en")
    assert asked == [[card.text for card in family.cards] for family in made.families]
    saved = http.get("/v1/decks/generated/file?seed=7").content
    assert [
        [card.text for card in family.cards] for family in deck_from_archive(saved)[1].families
    ] == families("seed=7")
    for query, named in (("level=2", "query.level"), ("kinds=prime", "prime"), ("seed=-1", "query.seed")):
        assert named in problem(http.get(f"/v1/decks/generated?{query}"), 422)["detail"]
