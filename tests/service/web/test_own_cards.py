import pillow_heif
import pytest
from own_cards import FAMILIES, as_csv, cut_out, phone_photo, saved
from playwright.sync_api import expect
from screen_tours import MARKUP, TYPED_FAMILIES, skip_dekalko_until, upload

pytestmark = pytest.mark.live


def test_photos_are_uploaded_named_and_played_with(visit):
    pillow_heif.register_heif_opener()
    visitor = visit()
    page = visitor.page
    visitor.open("cards/dekalko")
    photos = {
        "IMG_2041.JPG": phone_photo(),
        "red_egg.png": saved(cut_out()),
        "plum (2).webp": saved(cut_out("purple"), "WEBP"),
        "sun.heic": saved(cut_out("orange"), "HEIF"),
    }
    page.get_by_label("Add photos").set_input_files([upload(*photo) for photo in photos.items()])
    expect(visitor.find(".photo-cards img")).to_have_count(4)
    names = visitor.find(".photo-cards input")
    assert [name.input_value() for name in names.all()] == ["", "red egg", "plum", "sun"]
    upright = visitor.find(".photo-cards img").first
    expect(upright).to_have_js_property("complete", True)
    assert upright.evaluate("photo => photo.naturalHeight > photo.naturalWidth")

    expect(page.get_by_role("button", name="Play with this deck")).to_be_disabled()
    names.first.fill(MARKUP)
    with page.expect_response(lambda response: response.request.method == "PUT"):
        visitor.press("Play with this deck")
    page.wait_for_url("**/new/dekalko")
    friends = visitor.host("dekalko", "Sam", "Zoé")
    seats = [visitor.seat, *friends]
    skip_dekalko_until("over", seats)
    played = [reveal["labels"]["en"] for reveal in seats[0].view["reveals"]]
    assert len(played) == 15
    assert {MARKUP, "red egg", "plum", "sun"} <= set(played)


def test_a_wrong_card_in_a_spreadsheet_is_pointed_out_by_row_and_value(visit):
    visitor = visit("desktop", "fr")
    visitor.excuse("status of 422")
    visitor.open("cards/diego")
    picker = visitor.page.get_by_label("Importer un tableau")
    wrong = [[card.replace("0,25", "1 - 0,6") for card in cards] for cards in FAMILIES]
    picker.set_input_files(upload("CM2.csv", as_csv(wrong, ";", "cp1252")))
    expect(visitor.find(".faults .warning")).to_have_text(
        "Ligne 2 : « 1 - 0,6 » vaut 0,4, mais sa famille vaut 0,25."
    )

    picker.set_input_files(upload("CM2.csv", as_csv(FAMILIES, ";", "cp1252")))
    expect(visitor.find(".families .card")).to_have_count(24)
    expect(visitor.find("h1")).to_have_text("CM2")
    with visitor.page.expect_download() as download:
        visitor.press("Cartes à découper")
    assert download.value.path().read_bytes().startswith(b"%PDF")


def test_typed_families_are_played_on_another_device_by_their_key(visit):
    teacher, pupil = visit(), visit("phone")
    teacher.open("cards/diego")
    for number, family in enumerate(TYPED_FAMILIES, 1):
        teacher.page.get_by_label(f"Family {number}").fill(family)
    teacher.press("Check and save")
    key = teacher.page.get_by_label("Its key").input_value()

    pupil.open("cards")
    pupil.page.get_by_label("key to a deck").fill(f" {key} ")
    for button in ("Open the deck", "Play with this deck", "Play against the bots"):
        pupil.press(button)
    view = pupil.seat.view
    assert set(view["targets"]) <= set(" ; ".join(TYPED_FAMILIES).split(" ; "))
    assert view["family_sizes"] == [8, 8, 8]
