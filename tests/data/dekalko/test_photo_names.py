import pytest

from emptyseat.data.dekalko.photo_names import UNNAMED, is_named, name_in

GIVEN_BY_A_MACHINE = """\
téléchargement.jpg|te\u0301le\u0301chargement (3).jpeg|Téléchargement-2.png|download (1).jpg
FullSizeRender.jpg|FullSizeRender 2.JPG|fullsizeoutput_1a3.jpeg|IMG_2041.HEIC|IMG_E0042.JPG|image.jpg
images (4).jpeg|DSC00012.JPG|PXL_20260101_101010123.MP.jpg|SAM_0113.JPG|20260704_181530.jpg|Photo 3.png
Sans titre.png|Untitled-1.png|Capture d’écran 2026-03-02 à 10.12.45.png
Screenshot_20260302-101245_Chrome.jpg|unnamed.jpg|OIP (2).jpg|OIP.jfif
WhatsApp Image 2026-01-01 at 10.00.00.jpeg|signal-2026-01-01-101010.jpg|received_1234567890.jpeg
FB_IMG_16123.jpg|3F2504E0-4F89-11D3-9A0C-0305E82C3301.jpeg|maxresdefault.jpg|a1b2c3d4e5f6.png
IMG_0042 - Copie.jpg"""


@pytest.mark.parametrize("file_name", GIVEN_BY_A_MACHINE.replace("\n", "|").split("|"))
def test_a_camera_or_a_download_gives_no_name(file_name):
    assert name_in(file_name) is None


@pytest.mark.parametrize(
    ("file_name", "name"),
    [
        ("02 pomme_de_terre (1).jpg", "pomme de terre"),
        ("appareil photo.JPG", "appareil photo"),
        ("photocopieuse.png", "photocopieuse"),
        ("télé.jpg", "télé"),
        ("Sam.jpg", "Sam"),
        ("chat2.jpg.jpg", "chat"),
        ("C:\\Photos\\Mémé.webp", "Mémé"),
        ("window.png", "window"),
    ],
)
def test_a_person_s_name_for_a_file_is_kept(file_name, name):
    assert name_in(file_name) == name


def test_a_card_is_named_unless_its_labels_are_a_machine_s():
    for label in (UNNAMED, "photo 12", "téléchargement", "FullSizeRender"):
        assert not is_named({"en": label, "fr": label})
    for label in ("photo", "1984", "unknown soldier", "Boeing 747"):
        assert is_named({"en": label, "fr": label})
