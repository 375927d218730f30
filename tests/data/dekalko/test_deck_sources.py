import pytest
from own_cards import as_csv

from emptyseat.data.dekalko.deck_sources import photos_in
from emptyseat.engine.errors import LimitError


def touch(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("chat.JPG", "chat"),
        ("02 pomme_de_terre (1).jpeg", "pomme de terre"),
        ("arc-en-ciel_2.png", "arc-en-ciel"),
        ("ve\u0301lo3 - Copie.webp", "vélo"),
        ("cat.jpg.jpg", "cat"),
        ("4x4.heic", "4x4"),
        ("animals/cat.jpg", "cat"),
        ("cat/IMG_0042.jpg", "cat"),
        ("cat/1.jpg", "cat"),
        ("PXL_20260407_101500.jpg", None),
    ],
)
def test_a_photo_is_named_by_its_file_or_folder(tmp_path, file, name):
    touch(tmp_path, file, "._chat.jpg", "Thumbs.db", "__MACOSX/a.jpg", ".cache/b.jpg")
    (photo,) = photos_in(tmp_path, "fr")
    assert photo.names.get("fr") == name


@pytest.mark.parametrize(
    "rows",
    [
        [["photo", "label", "accepted"], ["été/IMG_1.jpg", "Mémé", "mamie|granny"]],
        [
            ["Mes photos"],
            [],
            ["Réponses acceptées", "N°", "Nom", "Fichier"],
            ["mamie|granny", 1, "Mémé", "img_1"],
        ],
        [["E\u0301TE\u0301\\IMG_1.JPG", "Mémé", "mamie,granny"], ["Vu en été. " * 40]],
        [["C:\\Users\\me\\IMG_1.jpg", "Mémé", "mamie|granny"]],
    ],
)
def test_a_sheet_names_photos(tmp_path, rows):
    touch(tmp_path, "été/IMG_1.jpg")
    (tmp_path / "names.csv").write_bytes(as_csv(rows, ";"))
    for source in (tmp_path, tmp_path / "names.csv"):
        (photo,) = photos_in(source, "fr")
        assert photo.path.samefile(tmp_path / "été/IMG_1.jpg")
        assert (photo.names, photo.accepted) == ({"fr": "Mémé"}, ("mamie", "granny"))


def test_a_folders_sheet_may_name_only_some_photos_and_in_both_languages(tmp_path):
    touch(tmp_path, "1.jpg", "dog.jpg")
    (tmp_path / "names.csv").write_bytes(
        as_csv([["file", "English", "Français"], ["1.jpg", "Granny", "Mémé"]])
    )
    assert [photo.names for photo in photos_in(tmp_path, "en")] == [
        {"en": "Granny", "fr": "Mémé"},
        {"en": "dog"},
    ]


def test_too_many_photos_are_refused_before_any_is_opened(tmp_path):
    touch(tmp_path, *(f"cat {number}.jpg" for number in range(501)))
    with pytest.raises(LimitError, match="500"):
        photos_in(tmp_path, "en")
