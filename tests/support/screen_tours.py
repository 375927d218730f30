"""Walks that stop at every screen. No clock or bot moves a screen on while it is checked."""

import math

from browsers import Seat
from own_cards import FAMILIES, cut_out, saved
from playwright.sync_api import expect
from pupils import believing, play_to_the_end

from emptyseat.engine.diego.referee import judge

MARKUP = "<img src=x onerror=a>"
CIRCLE = [
    (0.5 + 0.3 * math.cos(turn * math.pi / 4), 0.5 + 0.3 * math.sin(turn * math.pi / 4)) for turn in range(9)
]
HOUSE = [[[200, 200, 500, 800, 800, 200], [850, 450, 150, 450, 850, 850]]]
TYPED_FAMILIES = [" ; ".join(cards).replace(",", ".") for cards in FAMILIES]


def upload(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def pairs_on_offer(view):
    """The active player's cards with the targets: the true pairs, and the false ones."""
    pairs = [(card, target) for card in view["hands"][view["active"]] for target in view["targets"]]
    true = [pair for pair in pairs if judge(*pair, view["locale"]).same_family]
    return true, [pair for pair in pairs if pair not in true]


def finish_diego(seats):
    """Two seats play to the end: right pairs, wrong pairs, passes and counters."""
    view = seats[0].view
    while view["phase"] != "over":
        active, other = seats[view["active"]], seats[1 - view["active"]]
        turn = view["step"] // 2
        if view["phase"] == "challenge":
            view = other.play("pas_diego" if view["claim"] and turn % 5 == 3 else "let_go")["view"]
        elif (pairs := pairs_on_offer(view)[turn % 3 == 1]) and turn % 7 != 2:
            view = active.play("diego", card=pairs[0][0], partner=pairs[0][1])["view"]
        else:
            view = active.play("passe")["view"]


def skip_dekalko_until(phase, seats):
    """All three seats hurry on, drawing houses and guessing nothing."""
    while (view := seats[0].view)["phase"] != phase:
        for number, seat in enumerate(seats):
            if view["phase"] in ("ready", "reveal", "scores") and number not in view["ready"]:
                seat.play("ready")
            elif view["phase"] == "tracing":
                seat.play("take_cover", strokes=HOUSE if view["round"] == view["rounds"] else [])
            elif view["phase"] == "guessing" and number != view["showing"]["drawer"]:
                seat.play("give_up")
            elif view["phase"] == "accepting" and number == view["showing"]["drawer"]:
                seat.play("accept", guesser=None)


def around_the_games(visitor):
    visitor.open()
    visitor.find(".game-box").first.wait_for()
    yield "home"
    for game in ("dekalko", "diego"):
        visitor.open(f"how-to/{game}")
        visitor.find(f".how-to.{game}").wait_for()
        yield f"how to play {game}"
        visitor.open(f"new/{game}")
        visitor.press(visitor.find("summary").last)
        yield f"new {game} table"
    visitor.open("try")
    visitor.draw(CIRCLE)
    expect(visitor.find(".top-five b")).to_have_count(5)
    visitor.find(".judge").first.wait_for()
    yield "try it"
    link = visitor.invite("dekalko", 4, "Léa")
    visitor.find(".qr img").wait_for()
    yield "lobby"
    visitor.page.evaluate("localStorage.removeItem('emptyseat.1.seats')")
    visitor.page.goto(link)
    visitor.find(".banner").wait_for()
    yield "invitation"
    visitor.open("table/unknown")
    visitor.find(".centred .lead").wait_for()
    yield "dead end"
    visitor.open()
    visitor.press("Play Diego")
    visitor.press("Pause")
    visitor.find(".paused").wait_for()
    yield "pause"


def own_cards(visitor):
    page = visitor.page
    visitor.excuse("status of 422")
    visitor.open("cards/dekalko")
    page.get_by_label("Name of the deck").fill(MARKUP)
    yield "new photo deck"
    photos = {"ball.png": saved(cut_out()), "IMG_2041.png": saved(cut_out("blue")), f"{MARKUP}.png": b"text"}
    page.get_by_label("Add photos").set_input_files([upload(*photo) for photo in photos.items()])
    visitor.find(".faults .warning").wait_for()
    expect(visitor.find(".photo-cards img")).to_have_count(2)
    page.get_by_label("Add photos").wait_for()
    yield "photo deck"
    visitor.open("cards/diego")
    for number, family in enumerate(TYPED_FAMILIES, 1):
        page.get_by_label(f"Family {number}").fill(family.replace("0.25", MARKUP))
    visitor.press("Check and save")
    visitor.find(".faults .warning").wait_for()
    yield "families with a wrong card"
    page.get_by_label("Family 2").fill(TYPED_FAMILIES[1])
    visitor.press("Check and save")
    visitor.find(".families").wait_for()
    yield "diego deck"
    visitor.open("cards")
    page.get_by_label("key to a deck").fill("no key")
    visitor.press("Open the deck")
    visitor.find(".notice").wait_for()
    yield "decks, with a notice"


def dekalko(visitor):
    friends = visitor.host("dekalko", "Sam", MARKUP, name="Léa", options={"countdown_seconds": 600})
    visitor.find(".paper img").wait_for()
    yield "ready"
    skip_dekalko_until("countdown", [visitor.seat, *friends])
    visitor.phase("countdown")
    yield "countdown"
    friends = visitor.host("dekalko", "Sam", MARKUP, name="Léa", options={"redraw_seconds": 600})
    skip_dekalko_until("tracing", [visitor.seat, *friends])
    for seat in [*friends, visitor.seat]:
        seat.play("take_cover", strokes=HOUSE)
    visitor.phase("redraw")
    yield "redraw"

    sam, other = visitor.host("dekalko", "Sam", MARKUP, name="Léa")
    seats = [visitor.seat, sam, other]
    skip_dekalko_until("tracing", seats)
    sam.play("take_cover", strokes=HOUSE)
    visitor.find(".badges .cover").wait_for()
    visitor.draw(CIRCLE)
    yield "tracing"
    visitor.press("Done!")
    visitor.find(".ink").wait_for()
    yield "cover taken"
    other.play("take_cover", strokes=HOUSE)
    other.play("guess", text=MARKUP)
    visitor.find(".answers li").wait_for()
    visitor.page.get_by_label("Your answer").fill("c")
    visitor.find(".offer").first.wait_for()
    yield "guessing"
    visitor.page.get_by_label("Your answer").fill(sam.view["labels"]["en"])
    visitor.press("Send my answer")
    visitor.find("img.revealed").wait_for()
    yield "reveal"
    skip_dekalko_until("guessing", seats)
    sam.play("guess", text="nothing at all")
    other.play("guess", text=MARKUP)
    visitor.phase("accepting")
    yield "accepting"
    visitor.press("No, nobody")
    visitor.phase("reveal")
    skip_dekalko_until("scores", seats)
    expect(visitor.find(".album img")).to_have_count(3)
    yield "score sheet"
    skip_dekalko_until("over", seats)
    visitor.phase("over")
    expect(visitor.find(".album img")).to_have_count(3)
    yield "final scores"


def diego(visitor):
    (friend,) = visitor.host("diego", MARKUP, name="Léa", school_level=3, families=4)
    visitor.press(visitor.find(".hand.active .card").first)
    visitor.press(visitor.find(".targets .card").first)
    yield "turn"
    visitor.press(visitor.find('[data-move="diego"]'))
    visitor.phase("challenge")
    yield "own pair under challenge"
    view = friend.play("pas_diego")["view"]
    friend.play("diego", card=view["hands"][1][0], partner=view["targets"][0])
    visitor.find('[data-move="pas_diego"]').wait_for()
    yield "challenge"
    visitor.press("Let it go")
    visitor.press("PASSE")
    visitor.phase("challenge")
    friend.play("let_go")
    friend.play("passe")
    visitor.find('[data-move="let_go"]').wait_for()
    visitor.press(visitor.find(".history summary"))
    yield "counter to a pass"
    visitor.press("How to play")
    visitor.find("dialog").wait_for()
    yield "rules over the table"
    visitor.press("Close")
    finish_diego([visitor.seat, friend])
    visitor.find(".control-sheet").wait_for()
    yield "control sheet"


def seats_and_shared_screen(visitor):
    visitor.open("new/dekalko")
    visitor.press(visitor.find(".each-bot summary"))
    visitor.page.get_by_label("Seat 4").select_option("hard")
    yield "a bot for each seat"
    link = visitor.invite("dekalko", 5, "Léa")
    Seat.invited(visitor.server, link, "Léa")
    Seat.invited(visitor.server, link, MARKUP, bot=True)
    visitor.press(visitor.find(".shared-screen summary"))
    expect(visitor.find(".qr img")).to_have_count(2)
    yield "lobby with a namesake and a program"
    visitor.watch(visitor.seat)
    visitor.find(".qr img").wait_for()
    yield "lobby on a shared screen"

    friends = visitor.host("dekalko", "Léa", MARKUP, name="Léa")
    seats = [visitor.seat, *friends]
    visitor.press("Pause, seats and sharing")
    visitor.find(".table-menu").wait_for()
    yield "table menu"
    visitor.press(visitor.find(".table-menu .primary"))
    visitor.find(".paused").wait_for()
    yield "pause among friends"
    seats[0].post("/resume")
    visitor.watch(seats[0])
    skip_dekalko_until("tracing", seats)
    seats[1].play("take_cover", strokes=HOUSE)
    visitor.find(".badges .cover").wait_for()
    yield "race on a shared screen"
    for seat in seats[::2]:
        seat.play("take_cover", strokes=HOUSE)
    seats[0].play("guess", text=MARKUP)
    visitor.find(".answers li").wait_for()
    yield "guessing on a shared screen"
    seats[2].play("give_up")
    skip_dekalko_until("over", seats)
    visitor.phase("over")
    yield "Dekalko's result on a shared screen"
    visitor.press("Step through the game")
    visitor.phase("guessing")
    visitor.press("Step forward")
    visitor.find("img.revealed").wait_for()
    yield "Dekalko's replay"

    (friend,) = visitor.host("diego", MARKUP, name="Léa", families=4)
    seats = [visitor.seat, friend]
    visitor.watch(friend)
    view = friend.view
    seats[0].play("diego", card=view["hands"][0][0], partner=view["targets"][0])
    visitor.phase("challenge")
    yield "Diego on a shared screen"
    finish_diego(seats)
    visitor.find(".control-sheet").wait_for()
    yield "control sheet on a shared screen"
    visitor.press("Step through the game")
    visitor.phase("turn")
    visitor.press("Step forward")
    visitor.phase("challenge")
    yield "Diego's replay"


def a_class(visitor):
    visitor.open("class")
    visitor.page.get_by_label("Name of the class").fill(MARKUP)
    yield "new class"
    link = visitor.make_class(practice=[{"topic": "added_across"}])
    yield "empty class"
    visitor.press("Show on the board")
    visitor.find("dialog .qr img").wait_for()
    yield "class link on the board"
    teachers_page = visitor.page.url
    visitor.page.goto(link)
    visitor.page.get_by_label("Your first name").fill(MARKUP)
    yield "pupil's first name"
    play_to_the_end(Seat.in_class(visitor.server, link, MARKUP), believing("added_across"))
    Seat.in_class(visitor.server, link, "Léa")
    visitor.page.goto(teachers_page)
    visitor.find(".misconceptions .hint").first.wait_for()
    yield "class with results"


TOURS = (around_the_games, own_cards, dekalko, diego, seats_and_shared_screen, a_class)
