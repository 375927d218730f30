import json

import pytest
from playwright.sync_api import expect
from screen_tours import HOUSE, MARKUP, skip_dekalko_until
from servers import wait_for
from whole_games import play_dekalko

from emptyseat.data.dekalko.lexicon import lexicon, matcher_for
from emptyseat.data.dekalko.vocabulary import find

pytestmark = pytest.mark.live

ACROSS = [(0.2, 0.5), (0.5, 0.5), (0.8, 0.5)]
DOWN = [(0.5, 0.2), (0.5, 0.5), (0.5, 0.8)]

# Keeps the address of every request and the text of every answer, event streams included.
RECORD_TRAFFIC = """(() => {
  const send = fetch;
  window.traffic = [];
  window.fetch = async (address, request) => {
    const response = await send(address, request);
    const exchange = { address, text: [...response.headers].join() };
    traffic.push(exchange);
    const keep = new WritableStream({ write: (text) => void (exchange.text += text) });
    response.clone().body?.pipeThrough(new TextDecoderStream()).pipeTo(keep).catch(() => {});
    return response;
  };
})()"""


BADGES_OVER_NAMES = """(() => {
  const boxes = (css) => [...document.querySelectorAll(css)].map((one) => one.getBoundingClientRect());
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const names = boxes(".players .name");
  return boxes(".badges > *").filter((badge) => names.some((name) => meet(badge, name))).length;
})()"""


def verdict(answer, label):
    return "wrong" if "(" in answer else matcher_for().judge(answer, {"en": label})


def at_the_sheet(visitor, **tuning):
    friends = visitor.host("dekalko", "Sam", "Zoé", **tuning)
    seats = [visitor.seat, *friends]
    skip_dekalko_until("tracing", seats)
    return seats


def guessing_sams_drawing(visitor, **tuning):
    own, sam, zoe = at_the_sheet(visitor, **tuning)
    for seat in (sam, own, zoe):
        seat.play("take_cover", strokes=HOUSE)
    return own, sam, zoe


def saved_strokes(seat, count):
    return wait_for(lambda: len(strokes := seat.view["strokes"]) == count and strokes, f"{count} strokes")


@pytest.mark.timeout(900)
@pytest.mark.parametrize(("device", "locale"), [("desktop", "en-GB"), ("phone", "fr-BE")])
def test_a_whole_game_against_bots_is_one_tap_away(visit, device, locale):
    visitor = visit(device, locale)
    play_dekalko(visitor)
    view = visitor.seat.view
    assert (len(view["reveals"]), len(view["score_sheets"])) == (20, 5)
    assert visitor.podium() == view["scores"]
    assert set(visitor.stored("seen")) == {reveal["card"] for reveal in view["reveals"]}
    moves = [entry["move"] for entry in visitor.seat.get("/log")["entries"] if entry["seat"] == 0]
    assert [len(move["strokes"]) for move in moves if move["type"] == "judged_cover"] == [1] * 5

    finished = visitor.page.url
    visitor.press(visitor.find(".final .primary"))
    expect(visitor.page).not_to_have_url(finished)
    expect(visitor.find(".players li")).to_have_count(4)
    assert visitor.seat.view["round"] == 1


@pytest.mark.parametrize("device", ["desktop", "phone"])
def test_the_eraser_cuts_a_line_undo_mends_it_and_a_reload_keeps_it(visit, device):
    visitor = visit(device)
    own, _, _ = at_the_sheet(visitor)
    visitor.draw(ACROSS)
    line = saved_strokes(own, 1)
    ((xs, _),) = line
    assert max(xs) - min(xs) == pytest.approx(0.6 * 1100, abs=10)

    visitor.press("Eraser")
    visitor.draw(DOWN)
    saved_strokes(own, 2)
    visitor.press("Undo")
    assert saved_strokes(own, 1) == line

    visitor.page.reload()
    visitor.draw(DOWN)
    assert saved_strokes(own, 2)[0] == line[0]


def test_ink_is_sharp_and_the_page_does_not_scroll_under_a_finger(visit):
    visitor = visit("phone", viewport={"width": 375, "height": 420}, device_scale_factor=3)
    own, _, _ = at_the_sheet(visitor)
    page = visitor.page
    assert page.evaluate("document.documentElement.scrollHeight > innerHeight")
    visitor.draw([(0.5, 0.9), (0.5, 0.6), (0.5, 0.3), (0.5, 0.1)])
    ((_, ys),) = saved_strokes(own, 1)
    assert max(ys) - min(ys) == pytest.approx(0.8 * 1100, abs=20)
    assert page.evaluate("scrollY") == 0
    canvas = visitor.find("tracing-sheet canvas")
    assert canvas.evaluate("canvas => canvas.width") == pytest.approx(
        3 * canvas.bounding_box()["width"], abs=1
    )


def test_the_pile_shrinks_as_covers_are_taken(visit):
    visitor = visit()
    _, sam, _ = at_the_sheet(visitor)
    expect(visitor.find(".cover-pile .cover")).to_have_text(["3", "2", "1"])
    sam.play("take_cover", strokes=HOUSE)
    expect(visitor.find(".cover-pile .cover")).to_have_text(["2", "1"])
    visitor.draw(ACROSS)
    visitor.press("Done! Take the 2")
    expect(visitor.find(".prompt")).to_contain_text("You took cover 2")


def test_an_answer_is_timed_from_its_first_letter_and_is_completed(visit):
    visitor = visit()
    own, sam, zoe = guessing_sams_drawing(visitor, options={"same_moment_seconds": 0})
    label = sam.view["labels"]["en"]
    answer = visitor.page.get_by_label("Your answer")
    answer.fill(label[0])
    expect(visitor.find(".prompt")).to_contain_text("Your place in the race is kept")
    zoe.play("guess", text=label)
    answer.fill(label[:-1].upper())
    visitor.press(visitor.page.get_by_role("button", name=label, exact=True))
    expect(visitor.find(".prompt")).to_contain_text("You got it")
    expect(visitor.find("img.revealed")).to_have_attribute("alt", label)
    assert own.view["reveals"][0]["winner"] == 0
    expect(visitor.find(".players .gain")).to_have_text(["+2", "+3"])
    expect(visitor.find('.players [data-seat="0"]')).to_contain_text("2 pts")


def test_enter_sends_the_only_offer_and_each_letter_holds_the_place(visit):
    visitor = visit()
    own, _, _ = guessing_sams_drawing(visitor, speed=4)
    answer = visitor.page.get_by_label("Your answer")
    answer.fill("h")
    first = wait_for(lambda: own.view["typing_until"], "a keystroke")
    wait_for(lambda: own.get()["now"] > first - 600 + 2, "two table seconds")
    answer.fill("hippopo")
    wait_for(lambda: own.view["typing_until"] > first, "another keystroke")
    expect(visitor.find(".offer.meant")).to_have_text("hippopotamus")
    answer.press("Enter")
    said = wait_for(lambda: own.view["answer"] or (own.view["close_answer"] or {}).get("text"), "an answer")
    assert said == "hippopotamus"


def test_a_close_answer_gets_a_second_try_and_a_lost_tie_is_explained(visit):
    visitor = visit()
    _, sam, zoe = guessing_sams_drawing(visitor, options={"same_moment_seconds": 5})
    label = sam.view["labels"]["en"]
    general = next(kind for kind in sorted(lexicon().kinds_of(label)) if verdict(kind, label) == "close")
    answer = visitor.page.get_by_label("Your answer")
    zoe.play("typing")
    answer.fill(general)
    answer.press("Enter")
    expect(visitor.find(".close")).to_contain_text("is close. Try again!")
    expect(answer).to_have_value("")
    zoe.play("guess", text=label)
    answer.fill(label)
    answer.press("Enter")
    expect(visitor.find(".prompt")).to_contain_text("Zoé got it")
    expect(visitor.find(".tie")).to_contain_text("the lower cover wins")


def test_a_resting_finger_neither_blocks_nor_marks_and_a_blank_sheet_is_not_handed_in(visit):
    visitor = visit("phone")
    own, _, _ = at_the_sheet(visitor, speed=0.25)
    expect(visitor.find('[data-move="take_cover"]')).to_be_disabled()
    visitor.draw(ACROSS, resting=(0.9, 0.9))
    ((xs, ys),) = saved_strokes(own, 1)
    assert (max(xs) - min(xs), max(ys) - min(ys)) == pytest.approx((0.6 * 1100, 0), abs=10)
    expect(visitor.find('[data-move="take_cover"]')).to_be_enabled()


def test_alone_with_bots_waits_can_be_skipped_and_bots_speak_the_players_language(visit):
    visitor = visit("phone", "fr-FR")
    visitor.open(speed=0.25, seats=6)
    visitor.press_first(".game-box.dekalko button")
    own = visitor.seat
    assert own.get()["choices"]["level"] == "adaptive"
    visitor.press_first('[data-move="ready"]')
    visitor.draw(ACROSS)
    visitor.press_first('[data-move="take_cover"]')
    visitor.press("Ne pas attendre")
    visitor.phase("guessing")
    assert visitor.page.evaluate(BADGES_OVER_NAMES) == 0
    visitor.press("Ne pas attendre")
    visitor.phase("reveal")
    visitor.press_first('[data-move="ready"]')
    visitor.press("Je ne sais pas")
    visitor.press("Ne pas attendre")
    visitor.phase("reveal")
    visitor.page.evaluate("import('./js/core/language.js').then((language) => language.switchLanguage())")
    thought = [noted["thoughts"][0]["label"] for noted in own.view["reveals"][-1]["thoughts"]]
    for label in thought:
        expect(visitor.find(".with-thoughts")).to_contain_text(f"thought: {find(label, 'fr').en}")
    assert thought


def test_the_drawing_and_the_answer_both_fit_above_a_phones_keyboard(visit):
    visitor = visit("phone", viewport={"width": 375, "height": 380})
    guessing_sams_drawing(visitor)
    visitor.page.get_by_label("Your answer").fill("c")
    for part in (".paper", ".answer"):
        expect(visitor.find(part)).to_be_in_viewport(ratio=0.99)


def test_a_word_cut_short_by_the_reveal_does_not_skip_it(visit):
    visitor = visit()
    _, sam, zoe = guessing_sams_drawing(visitor)
    expect(visitor.page.get_by_label("Your answer")).to_be_focused()
    zoe.play("guess", text=sam.view["labels"]["en"])
    visitor.phase("reveal")
    expect(visitor.find('[data-move="ready"]')).not_to_be_focused()


def test_the_drawer_sees_wrong_answers_as_text_and_accepts_a_friends(visit):
    visitor = visit()
    own, sam, zoe = at_the_sheet(visitor)
    for seat in (own, sam, zoe):
        seat.play("take_cover", strokes=HOUSE)
    sam.play("guess", text=MARKUP)
    expect(visitor.find(".answers .wrong bdi")).to_have_text(MARKUP)
    zoe.play("guess", text="that thing")
    visitor.press("Accept “that thing” from Zoé")
    expect(visitor.find(".prompt")).to_contain_text(
        "Answer accepted! Zoé got it: +2. You keep your cover: +3."
    )


def test_nothing_that_reaches_the_browser_gives_away_another_seats_photo(visit):
    visitor = visit()
    visitor.context.add_init_script(RECORD_TRAFFIC)
    own, sam, zoe = guessing_sams_drawing(visitor)
    visitor.phase("guessing")
    traffic = visitor.page.evaluate("traffic")
    names = [*sam.view["labels"].values(), *zoe.view["labels"].values()]
    skip_dekalko_until("scores", [own, sam, zoe])
    ids = [reveal["card"] for reveal in own.view["reveals"] if reveal["drawer"] != 0]

    # The words to complete from are those of the whole vocabulary, whatever was dealt.
    sent = " ".join(
        f"{part['address']} {part['text']}" for part in traffic if "/labels" not in part["address"]
    )
    assert json.dumps(own.view["labels"]["en"]) in sent
    assert [secret for secret in [*ids, *(f'"{name}"' for name in names)] if secret in sent] == []
    photos = [part["address"].split("/photos/")[1] for part in traffic if "/photos/" in part["address"]]
    assert photos == ["1?seat=0"]


def test_photos_that_this_browser_has_seen_are_dealt_last(visit):
    visitor = visit()
    rounds = []
    for _ in range(2):  # with the same seed
        seats = at_the_sheet(visitor)
        skip_dekalko_until("scores", seats)
        visitor.phase("scores")
        rounds.append({reveal["card"] for reveal in seats[0].view["reveals"]})
    assert rounds[0].isdisjoint(rounds[1])
