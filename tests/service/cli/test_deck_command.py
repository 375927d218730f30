import pytest
from own_cards import FAMILIES, PHONE, as_csv, cut_out, is_upright, phone_photo, saved
from pypdf import PdfReader
from typer.testing import CliRunner

from emptyseat.data.dekalko.deck import load_deck
from emptyseat.data.images import open_image
from emptyseat.engine.errors import InputError
from emptyseat.service.cli.main import app
from emptyseat.service.dekalko.photo_store import PhotoStore
from emptyseat.service.settings import Settings
from emptyseat.service.storage.decks import DeckKey
from emptyseat.service.storage.upgrade import open_database


@pytest.fixture
def holidays(tmp_path):
    folder = tmp_path / "holidays"
    folder.mkdir()
    (folder / "ballon.jpg").write_bytes(phone_photo())
    (folder / "tomate.png").write_bytes(saved(cut_out()))
    return folder


@pytest.fixture
def families(tmp_path):
    (tmp_path / "quarts.csv").write_bytes(as_csv(FAMILIES, ";", "cp1252"))
    return tmp_path / "quarts.csv"


def run(*arguments):
    ran = CliRunner().invoke(app, ["deck", *map(str, arguments)], catch_exceptions=False)
    assert ran.exit_code == 0, ran.output
    return ran


def test_a_folder_of_photos_becomes_a_deck_with_no_location(holidays, tmp_path):
    assert "tomate (tomato)" in run("make", holidays, "--out", tmp_path / "deck", "--top-up").stdout
    deck = load_deck(tmp_path / "deck")
    assert (deck.name, len(deck.cards)) == ("holidays", 24)
    assert all(card.contours for card in deck.cards)
    assert is_upright(open_image(deck.cards[0].photo))
    assert PHONE.encode() in phone_photo()
    assert PHONE.encode() not in deck.cards[0].photo and b"EXIF" not in deck.cards[0].photo


def test_bad_photos_are_all_named_and_can_be_left_out(holidays, tmp_path):
    (holidays / "IMG_0042.png").write_bytes(saved(cut_out("blue")))
    (holidays / "chat.jpg").write_bytes(b"cut short")
    (holidays / "tomate 2.png").write_bytes(saved(cut_out()))
    with pytest.raises(InputError, match=r"(?s)IMG_0042.*no name.*chat\.jpg.*damaged.*--skip-bad"):
        run("make", holidays, "--out", tmp_path / "deck")
    assert not (tmp_path / "deck").exists()
    ran = run("make", holidays, "--skip-bad")
    assert "2 photos" in ran.stdout and ran.stderr.count("Left out") == 3


def test_a_sheet_of_families_is_saved_and_printed(families, tmp_path):
    assert "3 families, 24 cards" in run("make", families, "--out", tmp_path / "deck").stdout
    run("print", tmp_path / "deck", "--out", tmp_path / "cards.pdf")
    assert len(PdfReader(tmp_path / "cards.pdf").pages) == 3


def test_an_added_deck_opens_with_the_printed_key(holidays, families, tmp_path):
    url = f"sqlite:///{tmp_path / 'tables.db'}"
    keys = [
        DeckKey(*run("add", source, "--database", url).stdout.strip().split("."))
        for source in (holidays, families)
    ]
    store = PhotoStore(open_database(url), Settings())
    photos, cards = store.cards(store.read(keys[0]), whole=True), store.read(keys[1])
    store.database.close()
    assert [card.labels["fr"] for card in photos] == ["ballon", "tomate"]
    assert (cards.game, cards.name) == ("diego", "quarts")


@pytest.mark.parametrize(("source", "cause"), [("gone", "no file"), ("tomate.png", "one photo")])
def test_what_is_no_deck_is_named(holidays, source, cause):
    with pytest.raises(InputError, match=cause):
        run("print", holidays / source)


def test_a_deck_saved_as_one_file_is_read_back(holidays, families, tmp_path):
    for source in (holidays, families):
        listed = run("make", source, "--name", "Mine", "--out", tmp_path / "a.emptyseat").stdout.splitlines()
        assert run("make", tmp_path / "a.emptyseat").stdout.splitlines()[:-1] == listed[:-1]
        run("print", tmp_path / "a.emptyseat", "--out", tmp_path / "cards.pdf", "--locale", "fr-BE")
        assert PdfReader(tmp_path / "cards.pdf").metadata.title == "Mine"


def test_cards_in_words_are_listed_and_other_cells_are_named(tmp_path):
    rows = [["Mon jeu"], *FAMILIES[:2], [*FAMILIES[2][:7], "sept quarts"]]
    (tmp_path / "mots.csv").write_bytes(as_csv(rows))
    ran = run("make", tmp_path / "mots.csv")
    assert "| sept quarts" in ran.stdout and ran.stderr == "Not taken as cards, in row 1: “Mon jeu”\n"
