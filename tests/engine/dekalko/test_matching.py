import pytest

from emptyseat.engine.dekalko.matching import Matcher, normalise

MATCHER = Matcher(["horse", "house", "glass", "glasses", "cat", "car", "carrot", "parrot", "camera", "camel"])


@pytest.mark.parametrize(
    ("answer", "label"),
    [
        ("ELEPHANT", "éléphant"),
        ("coeur", "cœur"),
        ("CŒUR", "coeur"),
        ("arc en ciel", "arc-en-ciel"),
        ("arcenciel", "arc-en-ciel"),
        ("ve\u0301lo", "vélo"),
        ("ｃａｔ\u200b", "cat"),
        ("  a   cat ! ", "cat"),
        ("l’éléphant", "éléphant"),
        ("c'est une pomme", "pomme"),
        ("Eiffel tower", "The Eiffel Tower"),
        ("hot_dog", "hot dog"),
        ("du the", "thé"),
        ("the vert", "thé vert"),
        ("un de", "dé"),
        ("cats", "cat"),
        ("glasses", "glass"),
        ("mice", "mouse"),
        ("knives", "knife"),
        ("cherries", "cherry"),
        ("des chevaux", "cheval"),
        ("hiboux", "hibou"),
        ("pommes de terre", "pomme de terre"),
        ("les yeux", "œil"),
        ("scissor", "scissors"),
        ("elefant", "elephant"),
        ("éléfan", "éléphant"),
        ("girafe", "giraffe"),
        ("girafes", "giraffe"),
        ("hrose", "horse"),
        ("kat", "cat"),
        ("bato", "bateau"),
        ("ipopotame", "hippopotame"),
        ("poissn", "poisson"),
        ("🐱", "🐱"),
        ("кошка", "Кошка"),
    ],
)
def test_right_answers(answer, label):
    assert MATCHER.matches(answer, ["zeppelin", label])


@pytest.mark.parametrize(
    ("answer", "label"),
    [
        ("poison", "poisson"),
        ("des poisons", "poisson"),
        ("cousin", "coussin"),
        ("house", "horse"),
        ("houses", "horse"),
        ("parrot", "carrot"),
        ("glass", "glasses"),
        ("car", "cat"),
        ("cap", "cat"),
        ("goat", "boat"),
        ("red cap", "red cat"),
        ("vert", "thé vert"),
        ("dog", "hot dog"),
        ("cat dog horse", "cat"),
        ("route 67", "route 66"),
        ("🐶", "🐱"),
        ("", "cat"),
        ("the", "cat"),
        ("?", "cat"),
        ("", ""),
    ],
)
def test_wrong_answers(answer, label):
    assert not MATCHER.matches(answer, [label])


def test_a_known_label_is_no_misspelling_of_another():
    assert Matcher().matches("bottle", ["battle"])
    assert not Matcher(["bottle"]).matches("bottle", ["battle"])


def test_a_slip_belongs_to_the_nearest_label():
    assert Matcher().matches("microphore", ["microphobe"])
    assert Matcher().matches("mikrophone", ["microphobe"])
    assert not Matcher(["microphone"]).matches("mikrophone", ["microphobe"])


def test_normalise():
    assert normalise(" L’Arc-en-Ciel ! ") == "arc en ciel"
