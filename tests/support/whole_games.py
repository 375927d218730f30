"""A visitor plays a game against bots, from the first screen's button to the final scores."""

from screen_tours import CIRCLE, pairs_on_offer

# Bots hurry, and the person still has three minutes to trace or to play a turn.
_BRISK_DEKALKO = {"speed": 20, "options": {"countdown_seconds": 3, "redraw_seconds": 3, "guess_seconds": 200}}
_BRISK_DIEGO = {"speed": 20, "families": 4}


def card(row, text):
    return f'{row} button[data-card="{text}"]'


def play_dekalko(visitor, **tuning):
    visitor.open(**_BRISK_DEKALKO, **tuning)
    visitor.press_first(".game-box.dekalko button")
    for phase, step in visitor.steps():
        if phase == "tracing":
            visitor.draw(CIRCLE)
            visitor.press_first('[data-move="take_cover"]')
        elif phase == "guessing":
            visitor.press_if_there(f"{step} .answer input")
            visitor.type("ballon")
            visitor.press_if_there(f'{step} [data-move="guess"]')
        elif phase == "accepting":
            visitor.press_if_there(f'{step} [data-move="refuse"]')
        else:
            visitor.press_if_there(f'{step} [data-move="ready"]')


def play_diego(visitor):
    visitor.open(**_BRISK_DIEGO)
    visitor.press_first(".game-box.diego button")
    seat = visitor.seat
    for phase, step in visitor.steps():
        if phase == "challenge":
            visitor.press_if_there(f'{step} [data-move="let_go"]')
        elif visitor.shows(f'{step} [data-move="passe"]'):
            if true := pairs_on_offer(seat.view)[0]:
                visitor.press_first(card(".hand", true[0][0]))
                visitor.press_first(card(".targets", true[0][1]))
            visitor.press_first(f'[data-move="{"diego" if true else "passe"}"]')
