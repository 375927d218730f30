import io
import zipfile
from dataclasses import replace

import pytest
from own_cards import FAMILIES, PHONE, as_csv, as_workbook, is_upright, phone_photo

from emptyseat.data.deck_archives import (
    MAX_ARCHIVE_BYTES,
    deck_from_archive,
    deck_to_archive,
    index_file_of,
)
from emptyseat.data.dekalko.deck import PhotoDeck, built_in_deck, deck_files
from emptyseat.data.diego.deck_file import deck_from_rows
from emptyseat.data.images import open_image
from emptyseat.engine.errors import InputError
from emptyseat.models.diego.checker import load_checker

PHOTOS = PhotoDeck("Été", tuple(replace(card, contours=None) for card in built_in_deck().cards[:3]))
FILES = deck_files(PHOTOS)
FIRST_PHOTO = next(iter(FILES))


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return file.getvalue()


def test_both_kinds_of_deck_come_back_whole():
    families = deck_from_rows([*FAMILIES[:2], ["sept quarts", *FAMILIES[2][1:]]], "fr", load_checker().read)
    for deck in (PHOTOS, families):
        content = deck_to_archive("Été", deck)
        assert index_file_of(content)
        assert deck_from_archive(content) == ("Été", deck)


def test_a_folder_zipped_by_hand_is_one_and_a_sheet_is_not():
    files = {"__MACOSX/mine/._deck.json": b"x"} | {f"mine/{path}": part for path, part in FILES.items()}
    assert deck_from_archive(zipped(files)) == ("Été", PHOTOS)
    assert not index_file_of(as_workbook(FAMILIES)) and not index_file_of(as_csv(FAMILIES))


@pytest.mark.parametrize("kind", ["JPEG", "WEBP"])
def test_a_photo_put_in_by_hand_loses_its_tags(kind):
    _, deck = deck_from_archive(zipped(FILES | {FIRST_PHOTO: phone_photo(kind)}))
    assert PHONE.encode() not in deck.cards[0].photo and is_upright(open_image(deck.cards[0].photo))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({FIRST_PHOTO: None}, "lacks its photo"),
        ({FIRST_PHOTO: b"cut"}, f"{PHOTOS.cards[0].id}.*damaged"),
        ({"deck.json": None}, "no deck.json"),
        ({"deck.json": b"{"}, "not a deck"),
        ({"deck.json": b'{"version": 99}'}, "newer"),
        ({"filler": MAX_ARCHIVE_BYTES}, "at most"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(change, cause):
    with pytest.raises(InputError, match=cause):
        deck_from_archive(zipped({path: bytes(part) for path, part in (FILES | change).items() if part}))


def test_a_file_cut_short_is_refused():
    with pytest.raises(InputError, match="cut short"):
        deck_from_archive(deck_to_archive("A", PHOTOS)[:-40])
