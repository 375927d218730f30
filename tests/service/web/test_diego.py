from itertools import cycle

import pytest
from browsers import diego_deck
from playwright.sync_api import expect
from screen_tours import pairs_on_offer
from whole_games import card, play_diego

pytestmark = pytest.mark.live


@pytest.mark.parametrize(("device", "locale"), [("desktop", "fr-FR"), ("phone", "en-US")])
def test_a_whole_game_against_a_bot_is_one_tap_away(visit, device, locale):
    visitor = visit(device, locale)
    play_diego(visitor)
    sheet = visitor.seat.view["control_sheet"]
    assert visitor.podium() == sheet["scores"]
    own = [pair for pair in sheet["pairs"] if pair["seat"] == 0]
    assert {pair["points"] for pair in own} == {2}
    reasons = [pair["check"]["reason"][locale[:2]] for pair in own]
    expect(visitor.find('.sheet-part[data-seat="0"] .reason')).to_have_text(reasons)
    expect(visitor.find(".mistakes .check")).to_have_count(0)
    expect(visitor.find(".check .value-picture")).to_have_count(visitor.find(".check").count())


def test_a_whole_game_is_played_by_keyboard_alone(visit):
    visitor = visit()
    (friend,) = visitor.host("diego", "Sam", families=4)
    keyboard = visitor.page.keyboard

    def reach_and_press(selector, key="Tab"):
        for _ in range(40):
            if visitor.page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return keyboard.press("Enter")
            keyboard.press(key)
        pytest.fail(f"{key} never reaches {selector}.")

    def pair_up(own, target):
        reach_and_press(card(".hand", own))
        reach_and_press(card(".targets", target), "ArrowRight")
        expect(visitor.find('[data-move="diego"]')).to_be_focused()
        keyboard.press("Space")

    # The friend passes and makes wrong pairs in turn, so that every kind of counter comes up.
    errs = cycle([True, False])
    for phase, _ in visitor.steps():
        view = friend.view
        true, false = pairs_on_offer(view)
        if view["active"] == 1 and phase == "turn":
            if false and next(errs):
                friend.play("diego", card=false[0][0], partner=false[0][1])
            else:
                friend.play("passe")
        elif view["active"] == 0 and phase == "challenge":
            friend.play("let_go")
        elif view["claim"]:
            reach_and_press('[data-move="pas_diego"]', "Shift+Tab")
        elif true:
            pair_up(*true[0])
        else:
            reach_and_press('[data-move="passe"], [data-move="let_go"]')

    pairs = friend.view["control_sheet"]["pairs"]
    assert {(pair["seat"], pair["active"], pair["points"]) for pair in pairs} == {
        (0, 0, 2),
        (0, 1, 2),
        (0, 1, 4),
    }


def test_the_challenge_delay_is_a_ring_that_empties(visit):
    visitor = visit()
    (friend,) = visitor.host("diego", "Sam")
    visitor.press("PASSE")
    visitor.phase("challenge")
    friend.play("let_go")
    friend.play("passe")
    expect(visitor.find(".prompt")).to_contain_text("Sam passes")
    ring = visitor.page.get_by_role("timer").locator(".left")
    expect(ring).not_to_have_attribute("stroke-dasharray", ring.get_attribute("stroke-dasharray"))


SMALLEST_TYPE = """() => Math.min(...[...document.querySelectorAll(".diego-table :is(mn, mo, mtext, .wordy)")]
  .filter((part) => part.checkVisibility()).map((part) => parseFloat(getComputedStyle(part).fontSize)))"""
HIDDEN_ON_SCREEN = """() => [...document.querySelectorAll(".felt .card, .calls .button")].filter((part) => {
  const { x, width, top, bottom } = part.getBoundingClientRect();
  const shown = (y) => part.contains(document.elementFromPoint(x + width / 2, y));
  return width && !(shown(top + 3) && shown(bottom - 3));
}).map((part) => part.textContent)"""


@pytest.mark.parametrize(("locale", "players"), [("fr", 2), ("en", 4)])
def test_a_small_phone_shows_every_card_and_call_in_readable_type(visit, locale, players):
    visitor = visit("phone", viewport={"width": 360, "height": 640})
    others = ["Sam", "Noé", "Inès"][: players - 1]
    friends = visitor.host("diego", *others, school_level=3, focus=["sum", "interval", "power"])
    seats = [visitor.seat, *friends]
    if locale == "fr":
        visitor.press(visitor.find(".language"))
    while (view := seats[0].view)["step"] < 4 * players:
        visitor.find(f'[data-step="{view["step"]}"]').wait_for()
        assert visitor.page.evaluate(SMALLEST_TYPE) >= 12
        assert visitor.page.evaluate(HIDDEN_ON_SCREEN) == []
        assert visitor.page.evaluate(SPILLING, ".felt .face") == []
        active = view["active"]
        if view["phase"] == "challenge":
            for seat in seats[:active] + seats[active + 1 :]:
                seat.play("let_go")
        elif view["step"] < 2 * players:
            seats[active].play("diego", card=view["hands"][active][0], partner=view["targets"][0])
        else:
            seats[active].play("passe")


TYPESET = """async (cards) => {
  const { typeset, withoutLatex } = await import("./js/diego/typeset.js");
  const brief = (part) => {
    if (typeof part === "string") return part.trim();
    const inside = part.children.map(brief);
    return ["mfrac", "msup"].includes(part.tag) ? `${part.tag}[${inside.join("|")}]` : inside.join(" ");
  };
  return cards.map((card) => brief(typeset(withoutLatex(card))));
}"""


def test_cards_are_typeset_as_in_a_schoolbook(visit):
    wanted = {
        "7/4": "mfrac[7|4]",
        "1,75": "1,75",
        "1 3/4": "1 mfrac[3|4]",
        "1 250/500": "1 mfrac[250|500]",
        "28 x 1/16": "28 × mfrac[1|16]",
        "2 - 1/4": "2 − mfrac[1|4]",
        "(1 + 2)/4": "mfrac[1 + 2|4]",
        "3/(1/4)": "mfrac[3|mfrac[1|4]]",
        "(1/2)²": "msup[( mfrac[1|2] )|2]",
        "2^-1": "msup[2|− 1]",
        "1</<2": "1 < mfrac[?|?] < 2",
        "33 1/3 %": "33 mfrac[1|3] %",
        "1/2^3": "mfrac[1|msup[2|3]]",
        "3 / 1/4": "3 ÷ mfrac[1|4]",
        "1/2 / 1/4": "mfrac[1|2] ÷ mfrac[1|4]",
        r"$1\frac{3}{4} \times 2$": "1 mfrac[3|4] × 2",
        "3·5": "3 · 5",
    }
    # Stacked, each of these would show another value.
    as_typed = ("7/3·5", "2^3^2", "√9/4", "0,(3)/2", "2(3)/4", "1e3/4", "1 000/50", "1 1/2·2")
    wanted |= {card: card for card in as_typed}
    visitor = visit()
    visitor.open()
    assert dict(zip(wanted, visitor.page.evaluate(TYPESET, list(wanted)), strict=True)) == wanted


@pytest.mark.parametrize(
    ("locale", "play", "marks"),
    [("fr", "Jouer à Diego", ",."), ("en", "Play Diego", ".,")],
)
def test_decimals_have_the_mark_of_the_players_language(visit, locale, play, marks):
    visitor = visit("desktop", locale)
    visitor.open(kinds=["fraction", "decimal", "sum"])
    visitor.press(play)
    for mark, other_mark in (marks, marks[::-1]):
        expect(visitor.find(".felt")).to_contain_text(mark)
        expect(visitor.find(".felt")).not_to_contain_text(other_mark)
        visitor.press(visitor.find(".language"))


IN_WORDS = [
    ["3/4", "trois quarts", "soixante-quinze centièmes", "la moitié de un et demi", "75 pour cent"],
    ["1/2", "un demi", "cinq dixièmes", "cinquante pour cent", "le double de vingt-cinq centièmes"],
    ["0,97", "quatre-vingt-dix-sept centièmes", "neuf cent soixante-dix millièmes", "97 %", "97/100"],
]
IN_DIGITS = [["6/8", "0,75", "9/12"], ["2/4", "0,5", "3/6"], ["1 - 0,03", "0,9 + 0,07", "194/200"]]
SPILLING = """(selector) => [...document.querySelectorAll(selector)].filter((part) => {
  const range = document.createRange();
  range.selectNodeContents(part);
  const inner = range.getBoundingClientRect();
  const outer = part.parentElement.closest(".card, .check").getBoundingClientRect();
  return inner.left < outer.left || inner.right > outer.right
    || inner.top < outer.top - 1 || inner.bottom > outer.bottom + 1;
}).map((part) => part.textContent)"""


@pytest.mark.parametrize("device", ["desktop", "phone"])
def test_cards_in_words_fit_on_the_board_and_the_control_sheet(visit, server, device):
    families = [words + digits for words, digits in zip(IN_WORDS, IN_DIGITS, strict=True)]
    deck = diego_deck(server, families)
    visitor = visit(device)
    (friend,) = visitor.host("diego", "Sam", deck=deck["id"], deck_token=deck["token"])
    assert visitor.find(".felt .wordy").count() > 3
    assert visitor.page.evaluate(SPILLING, ".wordy") == []

    seats = [visitor.seat, friend]
    while (view := friend.view)["phase"] != "over":
        active = view["active"]
        if view["hands"][active] and view["targets"]:
            seats[active].play("diego", card=view["hands"][active][0], partner=view["targets"][0])
        else:
            seats[active].play("passe")
        seats[1 - active].play("let_go")
    visitor.find(".control-sheet .wordy").first.wait_for()
    assert visitor.page.evaluate(SPILLING, ".wordy, .card-label, .working") == []
    assert all(visitor.find(".check .reason").all_inner_texts())
    assert not visitor.overflows_sideways()
