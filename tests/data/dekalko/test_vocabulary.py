import pytest

from emptyseat.data.dekalko.vocabulary import LOCALES, find, labels, vocabulary


@pytest.mark.parametrize("locale", LOCALES)
def test_each_label_names_one_word(locale):
    assert len(labels(locale)) >= 600
    assert [find(label, locale) for label in labels(locale)] == list(vocabulary())


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("Hot_Air_Balloon", "hot air balloon"),
        ("ELEPHANT", "elephant"),
        ("coeur", "heart"),
        ("arc en ciel", "rainbow"),
        ("ve\u0301lo", "bicycle"),
        ("motorcycle", "motorbike"),
        ("flower", "flower"),  # which a rose accepts too
    ],
)
def test_find(name, label):
    assert find(name).en == label


def test_the_locale_settles_a_name_of_both_languages():
    assert (find("trombone", "en").en, find("trombone", "fr").en) == ("trombone", "paper clip")


def test_an_unknown_name():
    assert find("Uncle Bob") is None
