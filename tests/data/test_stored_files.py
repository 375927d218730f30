"""Release 0.1.0 wrote the files in `stored/0.1.0`. They are never edited, and must always open whole."""

import json
from pathlib import Path

import pytest

from emptyseat.data.dekalko.deck import load_deck
from emptyseat.data.diego.deck_file import card_texts, deck_from_json, deck_to_json, load_families
from emptyseat.data.images import open_image
from emptyseat.engine import log
from emptyseat.models.dekalko.tracer.contours import Contours

STORED = Path(__file__).parent / "stored" / "0.1.0"


@pytest.mark.parametrize(
    ("name", "values"), [("french", ["1/2", "1/4", "7/4", "15"]), ("english", ["36", "1250", "10"])]
)
def test_a_diego_deck_keeps_its_cards_and_their_values(name, values):
    """There `4·9` and `2·05` are products, which is no longer their usual reading."""
    deck = load_families(STORED / name)
    assert card_texts(deck) == json.loads((STORED / name / "families.json").read_bytes())["families"]
    assert [str(family.value) for family in deck.families] == values
    assert deck_from_json(deck_to_json(deck)) == deck


def test_a_photo_deck_keeps_its_names_photos_and_contours():
    (card,) = load_deck(STORED / "vacances").cards
    assert card.labels == {"en": "tomato", "fr": "tomate"}
    assert open_image(card.photo).mode == "RGBA" and Contours.from_bytes(card.contours).plain()


def test_game_logs_replay_to_their_scores():
    logs = map(log.loads, (STORED / "games.jsonl").read_bytes().splitlines())
    assert [each.game.scores(log.replay(each)) for each in logs] == [(10, 8), (0, 0, 0)]
