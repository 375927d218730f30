import re

import httpx
import pillow_heif
import pytest
from own_cards import FAMILIES, as_csv, cut_out, phone_photo, saved, two_things
from playwright.sync_api import expect
from screen_tours import MARKUP, TYPED_FAMILIES, skip_dekalko_until, upload
from servers import PATIENCE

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

    expect(visitor.find(".panel > .warning")).to_contain_text("1 photo still to name")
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


def test_a_photo_shows_its_tracing_and_its_owner_mends_it(visit):
    visitor = visit("phone")
    page = visitor.page
    visitor.open("cards/dekalko")
    photos = [upload("giraffe.png", saved(two_things())), upload("téléchargement.png", saved(cut_out()))]
    page.get_by_label("Add photos").set_input_files(photos)
    expect(visitor.find(".photo-cards .warning")).to_have_text("Hard to guess.", timeout=PATIENCE * 1000)
    expect(visitor.find(".photo-cards .ink")).to_have_count(1)

    visitor.press("Improve photo 1")
    paper, line = visitor.find("dialog .paper"), visitor.find("dialog .ink path").first
    before, box = line.get_attribute("d"), paper.bounding_box()
    paper.click(position={"x": 0.81 * box["width"], "y": 0.5 * box["height"]})
    expect(line).not_to_have_attribute("d", before)
    page.get_by_label("Other right answers").fill("Sophie, doudou")
    visitor.press("Trace it myself")
    box = paper.bounding_box()
    page.mouse.move(box["x"] + 40, box["y"] + 100)
    page.mouse.down()
    page.mouse.move(box["x"] + 140, box["y"] + 100)
    page.mouse.up()
    visitor.press("Keep my tracing")
    one_line = re.compile(r"^M\d+,\d+L\d+,\d+h0$")
    expect(line).to_have_attribute("d", one_line)

    page.reload()
    visitor.press("Remove photo 1")
    visitor.press("Put it back")
    visitor.press("Improve photo 1")
    expect(line).to_have_attribute("d", one_line)
    expect(page.get_by_label("Other right answers")).to_have_value("Sophie, doudou")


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


def type_families(visitor, families):
    for number, family in enumerate(families, 1):
        visitor.page.get_by_label(f"Family {number}").fill(family)


def add_photos(visitor, *colours):
    visitor.open("cards/dekalko")
    photos = [upload(f"{colour} egg.png", saved(cut_out(colour))) for colour in colours]
    visitor.page.get_by_label("Add photos").set_input_files(photos)


def expect_names(visitor, *colours):
    expect(visitor.page.get_by_label("Add photos")).to_be_attached()
    names = visitor.find(".photo-cards input:enabled")
    expect(names).to_have_count(len(colours))
    assert [name.input_value() for name in names.all()] == [f"{colour} egg" for colour in colours]


def cut_off(visitor, pattern):
    visitor.excuse("ERR_FAILED")
    visitor.page.route(pattern, lambda route: route.abort())


def test_a_french_deck_is_changed_from_english_and_keeps_its_key(visit):
    teacher, pupil = visit("desktop", "fr"), visit("phone")
    quarters = "1,250 ; 5/4 ; 1,25 ; 125 % ; 10/8 ; 1 1/4 ; [1 + 1/4] ; ]1;2["
    teacher.open("cards/diego")
    for number, family in enumerate([quarters, *(" ; ".join(cards) for cards in FAMILIES[:2])], 1):
        teacher.page.get_by_label(f"Famille {number}").fill(family)
    teacher.press("Vérifier et enregistrer")
    expect(teacher.page.get_by_label("Sa clé")).to_be_visible()
    expect(teacher.find(".keeping")).to_contain_text(re.compile(r"jusqu’au \d+ \w+ \d{4}"))

    pupil.open("cards")
    pupil.page.get_by_label("key to a deck").fill(teacher.page.get_by_label("Sa clé").input_value())
    pupil.press("Open the deck")
    pupil.page.get_by_label("Name of the deck").fill("CM2")
    pupil.page.keyboard.press("Enter")
    expect(pupil.find("h1")).to_have_text("CM2")
    pupil.press("Change the cards")
    changed = quarters.replace("10/8", "cinq quarts")
    type_families(pupil, [changed])
    pupil.page.reload()
    expect(pupil.page.get_by_label("Family 1")).to_have_value(changed)
    pupil.press("Check and save")
    pupil.find(".families").wait_for()

    for visitor in (pupil, teacher):
        visitor.page.reload()
        expect(visitor.find('[data-card="cinq quarts"]')).to_be_visible()
        expect(visitor.find("h1")).to_have_text("CM2")


def test_a_new_decks_text_outlives_a_reload_until_it_is_saved(visit):
    visitor = visit()
    visitor.open("cards/diego")
    type_families(visitor, TYPED_FAMILIES)
    visitor.page.reload()
    visitor.press("Check and save")
    expect(visitor.find(".families .card")).to_have_count(24)
    visitor.open("cards/diego")
    expect(visitor.page.get_by_label("Family 1")).to_have_value("")


def test_downloaded_decks_open_in_a_browser_that_has_no_key(visit):
    maker, other = visit(), visit("phone")

    def carry_over():
        with maker.page.expect_download() as download:
            maker.press("Download the deck")
        other.open("cards")
        file = upload(download.value.suggested_filename, download.value.path().read_bytes())
        other.page.get_by_label("Open a downloaded deck").set_input_files(file)

    add_photos(maker, "red", "blue")
    carry_over()
    expect(other.find(".photo-cards img")).to_have_count(2)
    expect_names(other, "red", "blue")
    maker.open("cards/diego")
    maker.page.get_by_label("Upload a spreadsheet").set_input_files(
        upload("CM2.csv", as_csv([["Our fractions"], *FAMILIES], ";"))
    )
    expect(maker.find(".passed-over")).to_have_text("Not taken as cards: “Our fractions”.")
    carry_over()
    expect(other.find(".families .card")).to_have_count(24)
    expect(other.find("h1")).to_have_text("CM2")


def test_a_second_tap_on_the_bin_removes_nothing_and_the_photo_can_be_put_back(visit):
    visitor = visit("phone")
    add_photos(visitor, "red", "blue", "green")
    expect_names(visitor, "red", "blue", "green")
    first_bin = visitor.page.get_by_label("Remove photo 1")
    first_bin.scroll_into_view_if_needed()
    box = first_bin.bounding_box()
    for _ in range(2):
        visitor.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect_names(visitor, "blue", "green")
    visitor.press("Put it back")
    expect_names(visitor, "red", "blue", "green")
    visitor.press("Remove photo 2")
    expect_names(visitor, "red", "green")
    visitor.page.reload()
    expect_names(visitor, "green", "red")


def test_a_name_that_was_not_saved_says_so_and_stops_the_game(visit):
    visitor = visit()
    add_photos(visitor, "red")
    expect_names(visitor, "red")
    cut_off(visitor, "**/v1/decks/*/cards/*")
    visitor.page.get_by_label("Name of photo 1").fill("pink egg")
    visitor.press("Play with this deck")
    visitor.find(".notice").wait_for()
    # The photo's tracing may end at any moment, and bring a warning of its own.
    not_saved = visitor.find(".photo-cards .warning").filter(has_text="Not saved")
    expect(not_saved).to_contain_text("The server cannot be reached")
    visitor.page.unroute_all()
    visitor.page.reload()
    visitor.press("Save the name")
    expect(not_saved).to_have_count(0)
    visitor.page.reload()
    expect_names(visitor, "pink")
    assert visitor.stored("drafts") == {}


@pytest.mark.parametrize("game", ["dekalko", "diego"])
def test_a_deck_that_failed_to_load_does_not_look_empty(visit, game):
    visitor = visit()
    if game == "dekalko":
        add_photos(visitor, "red")
    else:
        visitor.open("cards/diego")
        type_families(visitor, TYPED_FAMILIES)
        visitor.press("Check and save")
    cards = visitor.find(".photo-cards img, .families")
    cards.wait_for()
    cut_off(visitor, "**/v1/decks/*")
    visitor.page.reload()
    expect(visitor.find("main")).to_contain_text("The deck could not be loaded.")
    expect(visitor.find("main button")).to_have_text(["Try again"])
    visitor.page.unroute_all()
    visitor.press("Try again")
    cards.wait_for()


def test_an_upload_goes_on_after_a_reload_and_adds_each_photo_once(visit):
    visitor = visit()
    visitor.excuse("ERR_FAILED")

    def lose_the_answer(route):
        address = route.request.url.replace(visitor.home, f"{visitor.server.url}/")
        request = route.request
        sent = {name: request.headers[name] for name in ("authorization", "idempotency-key")}
        httpx.post(
            address, json=request.post_data_json, headers=sent, timeout=PATIENCE, trust_env=False
        ).raise_for_status()
        route.abort()

    visitor.page.route("**/v1/decks/*/cards", lose_the_answer)
    add_photos(visitor, "red", "blue", "green")
    expect(visitor.find(".stopped")).to_contain_text("3 photos are still to send.")
    visitor.page.unroute_all()
    for _ in range(2):
        visitor.page.reload()
        expect(visitor.find(".photo-cards img")).to_have_count(3)
        expect_names(visitor, "red", "blue", "green")
