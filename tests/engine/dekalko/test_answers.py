import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emptyseat.data.dekalko.deck import BUILT_IN_DECKS, built_in_deck
from emptyseat.data.dekalko.deck_making import card_words
from emptyseat.data.dekalko.lexicon import lexicon, matcher_for
from emptyseat.data.dekalko.vocabulary import LOCALES, rarer_words, table, vocabulary

MATCHER = matcher_for()


def verdict(answer, label, locale):
    """For a photo whose owner typed `label` under it."""
    return MATCHER.judge(answer, *card_words({locale: label}, ()))


def cases(**by_locale):
    """Each line is `label: answer; answer`."""
    return [
        (answer, label, locale)
        for locale, lines in by_locale.items()
        for label, answers in (line.strip().split(": ") for line in lines.strip().splitlines())
        for answer in answers.split("; ")
    ]


RIGHT = cases(
    fr="""
    éléphant: ELEPHANT; l’éléphant; éléfan; un gro éléfan; elephants
    cœur: coeur; CŒUR
    arc-en-ciel: arc en ciel; arcenciel
    vélo: ve\u0301lo; bicyclette; bike
    pomme: c'est une pomme; deux pommes, je crois
    thé: du the
    thé vert: the vert
    dé: un de
    cheval: des chevaux; tête de cheval
    hibou: hiboux; harfang des neiges
    pomme de terre: pommes de terre; pome de tère
    œil: les yeux
    bateau: bato
    hippopotame: ipopotame
    poisson: poissn; poisson tropical
    avion: avillon
    blaireau: bléro
    chèvre: chaivre
    montgolfière: mongolfiaire
    clé: clée
    pigeon: pijon
    ciseaux: sizo
    limace: limas
    oiseau: oizo; moineau
    ancre: encre
    ballon de basket: balle de basket; ballon
    poupée: poupée de chiffon
    baleine: baleine à bosse
    kangourou: un petit kangourou
    vache: vache noire et blanche
    cloche: cloche en or
    voiture de course: F1; voiture rouge
    mon chat: chat; chaton; cat
    Notre chien: chien
    la gourde de Léa: une gourde
    mon trampoline bleu: trampolline
    Mamie Rose: mamie
    """,
    en="""
    cat: ｃａｔ\u200b;   a   cat ! ; cats; kat
    The Eiffel Tower: Eiffel tower
    hot dog: hot_dog; two hot dogs
    glass: glasses
    mouse: mice
    knife: knives
    scissors: scissor
    giraffe: girafe; girafes
    horse: hrose; horse's head
    airplane: airplain
    fox: foks
    anchor: anker
    castle: cassel
    scissors: sizzers
    goat: gote
    vulture: vulcher
    owl: owel; snowy owl
    binoculars: a pair of binoculars
    boar: wild pig
    chicken: brown hen
    jug: milk jug
    mushroom: 2 mushrooms; two mushrooms; mushrum
    truck: rubbish truck
    pie: apple pie
    rose: a rose flower
    Tom's red truck: lorry
    кошка: Кошка
    """,
)
CLOSE = cases(
    fr="""
    vautour: oiseau; un gros oizo; aigle; animal
    moineau: oiseau; pigeon
    ma perruche: oiseau
    cheval: âne
    ballon de foot: ballon de rugby; ballon de handball
    """,
    en="""
    parrot: bird
    owl: bird
    bird: penguin
    tiger: lion; big cat
    basketball: beach ball
    bus: car
    """,
)
WRONG = cases(
    fr="""
    poisson: poison; des poisons
    coussin: cousin
    poule: poulpe
    chameau: chamois
    autruche: Autriche
    manchot: manchon
    mouette: moufette
    ours en peluche: perruche
    ours: our hen
    chien: chien chaud; chien ou chat; chien chat; ce n'est pas un chien
    pomme: pomme de terre; pomme de tère; jus de pomme
    thé vert: vert
    route 66: route 67
    mon chat: mon; mon chien
    Mamie Rose: fleur
    """,
    en="""
    horse: house; houses; sea horse
    tiger: timer
    carrot: parrot
    glasses: glass
    cat: car; cap; ; the; ?; not a cat; dog cat; dog, cat
    red cat: red cap
    boat: goat
    hot dog: dog
    dog: hot dog; cat dog bird fish
    train: train station
    moon: banana moon
    hammer: fruit
    eye: yes
    """,
)


@pytest.mark.parametrize(("expected", "rows"), [("right", RIGHT), ("close", CLOSE), ("wrong", WRONG)])
def test_verdicts(expected, rows):
    assert [(*row, verdict(*row)) for row in rows if verdict(*row) != expected] == []


def test_a_name_with_no_letter():
    assert [MATCHER.judge(answer, {"en": "🐱"}) for answer in ("🐱", "🐶", "")] == ["right", "wrong", "wrong"]


def test_a_slip_belongs_to_the_nearest_label():
    labels = {"en": "zorblatt"}
    assert MATCHER.judge("zorblant", labels) == "right"
    assert matcher_for(("zorblant",)).judge("zorblant", labels) == "wrong"
    assert MATCHER.judge("mikrophone", {"en": "microphobe"}) == "wrong"


def test_what_a_cards_owner_accepts_is_right():
    assert MATCHER.judge("un oizo", {"fr": "perroquet"}, ["oiseau"]) == "right"


def test_without_synonyms_only_the_given_names_are_right():
    verdicts = [MATCHER.judge(answer, {"en": "cat"}, ["tom"], synonyms=False) for answer in ("tom", "kitty")]
    assert verdicts == ["right", "close"]


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        ("bird", ("bird", "oiseau")),
        ("fish", ("fish", "poisson")),
        ("flower", ("flower", "fleur")),
        ("tree", ("tree", "arbre")),
        ("boat", ("boat", "bateau")),
        ("dinosaur", ("dinosaur", "dinosaure")),
        ("insect", ("insect", "insecte")),
        ("fruit", ("fruit",)),
        ("animal", ("animal",)),
    ],
)
def test_a_general_word_is_close_on_every_card_of_its_kind(kind, names):
    members = lexicon().members(kind)
    words = [word for word in (*vocabulary(), *rarer_words()) if word.en in members]
    cards = [card_words({"en": word.en, "fr": word.fr}, ()) for word in words]
    dealt = (card for deck in BUILT_IN_DECKS for card in built_in_deck(deck).cards)
    cards += [(card.labels, card.accepted) for card in dealt if card.labels["en"] in members]
    assert len(cards) > 5
    assert [
        (name, card[0]) for card in cards for name in names if MATCHER.judge(name, *card) != "close"
    ] == []


def test_every_word_is_known_as_itself():
    for word in vocabulary():
        assert MATCHER.thing_shown({locale: word.label(locale) for locale in LOCALES}) == word.en


def test_kinds_have_only_members_that_are_known_before_them():
    known = {word.en for word in (*vocabulary(), *rarer_words())}
    for names, _, role, members in table("kinds.tsv"):
        assert role in ("name", "family", "class")
        assert known.issuperset(members.split("|"))
        known.add(names.split("|")[0])


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text(max_size=80), st.text(max_size=60))
def test_any_text_gets_a_verdict(answer, label):
    assert MATCHER.judge(answer, {"en": label, "fr": label}) in ("right", "close", "wrong")
