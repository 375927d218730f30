from collections import Counter
from dataclasses import replace

import pytest
from own_cards import cut_out
from PIL import Image

from emptyseat.data.dekalko.deck import BUILT_IN_FOLDER, PhotoDeck, built_in_deck, load_deck, save_deck
from emptyseat.data.dekalko.deck_making import card_photo, card_words, make_card, topped_up
from emptyseat.data.dekalko.deck_recipes import SOURCES, Source, cards_from_recipe, recipe
from emptyseat.data.images import open_image
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.tracer.contours import Contours


@pytest.fixture
def deck():
    cat = replace(make_card("a", cut_out(), {"en": "cat"}), contours=b"lines")
    return PhotoDeck("Mine", (cat, make_card("b", cut_out("blue"), {"fr": '{"id": Mémé'})))


@pytest.mark.parametrize(("name", "least"), [("everyday", 150), ("photos", 120), ("illustrations", 150)])
def test_a_built_in_deck_is_what_its_recipe_says(name, least):
    cards = load_deck(BUILT_IN_FOLDER / name).cards
    assert len({card.photo for card in cards}) == len(cards) >= least
    assert (BUILT_IN_FOLDER / name / "copyright").is_file()
    for card, row in zip(cards, recipe(name), strict=True):
        assert (card.labels, card.accepted) == card_words({"en": row.label}, row.also_accepted)
        contours = Contours.from_bytes(card.contours)
        assert contours.outline
        assert contours.size[0] == contours.size[1] <= 640  # a sheet's shape gives no card away


def test_the_default_deck_is_large_varied_and_sharp():
    cards = built_in_deck().cards
    borrowed = (BUILT_IN_FOLDER / "everyday/borrowed.txt").read_text().split()
    assert len(cards) == len(recipe("everyday")) + len(borrowed) >= 250
    for locale in ("en", "fr"):
        assert max(Counter(card.labels[locale] for card in cards).values()) <= 2
    assert min(open_image(card.photo).width for card in cards) >= 512


def test_a_recipe_is_followed_from_its_package(tmp_path, monkeypatch):
    monkeypatch.setitem(SOURCES, "illustrations", Source("openclipart-svg", tmp_path / "svg"))
    with pytest.raises(InputError, match="openclipart-svg"):
        next(cards_from_recipe("illustrations"))
    first = tmp_path / "svg" / recipe("illustrations")[0].source
    first.parent.mkdir(parents=True)
    first.write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3"/></svg>'
    )
    card = next(cards_from_recipe("illustrations"))
    assert card.id == built_in_deck("illustrations").cards[0].id
    assert open_image(card.photo).getpixel((256, 256)) == (0, 0, 0, 255)


def test_a_saved_deck_comes_back_and_a_second_save_removes_only_its_own_files(deck, tmp_path):
    save_deck(deck, tmp_path)
    assert load_deck(tmp_path) == deck
    (tmp_path / "photos/mine.webp").write_bytes(b"not a card")
    save_deck(PhotoDeck("Mine", deck.cards[1:]), tmp_path)
    assert {path.name for path in tmp_path.glob("*/*")} == {"b.webp", "mine.webp"}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version":1', '"version":2', "newer"),
        ('"id":"a"', '"id":"../a"', "cards.0.id"),
        ('"id":"a"', '"id":"b"', "same id"),
        ('"id":"a"', '"id":"gone"', "gone.webp"),
        ("]}", "", "not a deck"),
    ],
)
def test_a_bad_index_is_refused(deck, tmp_path, old, new, cause):
    save_deck(deck, tmp_path)
    index = tmp_path / "deck.json"
    index.write_bytes(index.read_bytes().replace(old.encode(), new.encode()))
    with pytest.raises(InputError, match=cause):
        load_deck(tmp_path)


@pytest.mark.parametrize(
    ("names", "en", "fr"),
    [
        ({"fr": "vélo"}, "bicycle", "vélo"),
        ({"en": "chat"}, "cat", "chat"),
        ({"en": " Kitten\u202e "}, "Kitten", "chat"),
        ({"fr": "Mémé"}, "Mémé", "Mémé"),
        ({"en": "ball"}, "ball", "ball"),  # several things accept it
        ({"en": "Granny", "fr": "Mémé"}, "Granny", "Mémé"),
    ],
)
def test_a_name_is_kept_and_translated_where_it_is_known(names, en, fr):
    assert card_words(names, [])[0] == {"en": en, "fr": fr}


def test_answers_are_the_makers_and_the_vocabularys():
    assert {"Félix", "cat", "chaton"} <= set(card_words({"en": "kitten"}, ["Félix", " "])[1])


@pytest.mark.parametrize(
    ("image", "code"),
    [
        (Image.new("RGB", (90, 90), "red"), "blank_photo"),
        (Image.new("RGBA", (90, 90)), "blank_photo"),
        (cut_out().resize((12, 8)), "photo_too_small"),
    ],
)
def test_a_photo_with_nothing_to_trace_is_refused(image, code):
    with pytest.raises(InputError) as caught:
        card_photo(image)
    assert caught.value.code == code


def test_a_small_deck_is_topped_up_with_other_things():
    own = make_card("a", cut_out(), {"fr": "avion"})
    full = topped_up(PhotoDeck("Mine", (own,)))
    assert full.cards[0] == own
    assert len(full.labels("en")) == len(full.cards) == 24
    assert topped_up(full) == full
