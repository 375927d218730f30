"""Pupils who play Diego over HTTP, each in a way of their own."""

import time
from itertools import combinations

from emptyseat.engine.diego.referee import judge


def _pair_that(is_wanted, view):
    hand = view["hands"][view["active"]]
    pairs = [(card, target, False) for card in hand for target in view["targets"]]
    for card, partner, from_hand in pairs + [(*pair, True) for pair in combinations(hand, 2)]:
        # Two intervals may be of one family, though the referee finds them different.
        if not ("<" in card and "<" in partner) and is_wanted(judge(card, partner, view["locale"])):
            return {"card": card, "partner": partner, "from_hand": from_hand}
    return None


def careful(view):
    return _pair_that(lambda verdict: verdict.same_family, view)


def always_wrong(view):
    return _pair_that(lambda verdict: not verdict.same_family, view)


def believing(misconception):
    return lambda view: (
        _pair_that(lambda verdict: verdict.misconception == misconception, view) or careful(view)
    )


def play_to_the_end(seat, pupil, rival=None):
    """The control sheet. `rival`, a person's seat, passes and counters wrong pairs; a bot plays by itself."""
    view = seat.view
    own = view["seat"]
    while view["phase"] != "over":
        is_own, claim = view["active"] == own, view["claim"]
        if view["phase"] == "turn" and is_own:
            pair = pupil(view)
            table = seat.play("diego", **pair) if pair else seat.play("passe")
        elif view["phase"] == "challenge" and not is_own:
            table = seat.play("let_go")
        elif rival and view["phase"] == "turn":
            table = rival.play("passe")
        elif rival:
            is_wrong = claim and not judge(claim["card"], claim["partner"], view["locale"]).same_family
            table = rival.play("pas_diego" if is_wrong else "let_go")
        else:
            time.sleep(0.05)
            table = seat.get()
        view = table["view"]
    return view["control_sheet"]
