"""Turns a picture and its name into a card."""

import io
import itertools
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from PIL import Image

from emptyseat.data.deck_names import clean_label
from emptyseat.data.dekalko.deck import PhotoCard, PhotoDeck, built_in_deck
from emptyseat.data.dekalko.vocabulary import LOCALES, find_one
from emptyseat.data.images import on_white
from emptyseat.engine.errors import InputError, LimitError

PHOTO_SIZE = 512
SMALLEST_PHOTO = 32
MAX_ACCEPTED = 20
MAX_CARDS = 500
FULL_DECK = 24  # six players, four rounds
_MARGIN = 0.06  # round a cut-out, so that the pen never meets the edge of the sheet


def make_card(
    card_id: str,
    image: Image.Image,
    names: Mapping[str, str],
    accepted: Sequence[str] = (),
    side: int = PHOTO_SIZE,
) -> PhotoCard:
    """`names` holds the label in one locale or both. The vocabulary adds a translation and answers."""
    labels, answers = card_words(names, accepted)
    return PhotoCard(card_id, labels, answers, card_photo(image, side))


def card_words(names: Mapping[str, str], accepted: Sequence[str]) -> tuple[dict[str, str], tuple[str, ...]]:
    if len(accepted) > MAX_ACCEPTED:
        raise LimitError("too_many_answers", f"A card has at most {MAX_ACCEPTED} accepted answers.")
    given = {locale: clean_label(name) for locale, name in names.items()}
    labels = dict.fromkeys(LOCALES, next(iter(given.values())))
    answers = [clean_label(answer) for answer in accepted if answer.strip()]
    known = ((name, find_one(name, locale)) for locale, name in given.items())
    if found := next(((name, word) for name, word in known if word), None):
        name, word = found
        labels = {locale: word.label(locale) for locale in LOCALES}
        answers += [word.en, word.fr, *word.en_accepted, *word.fr_accepted]
        if len(given) == 1:
            # `chat` is French, even in a deck made with the locale left at English.
            fitting = [locale for locale in (*given, *LOCALES) if word.is_named(name, locale)]
            given = {fitting[0]: name}
    labels |= given
    return labels, tuple(answer for answer in dict.fromkeys(answers) if answer not in labels.values())


def card_photo(image: Image.Image, side: int = PHOTO_SIZE) -> bytes:
    """WebP made from the pixels alone, so that no location, date or device goes with it."""
    if max(image.size) < SMALLEST_PHOTO:
        raise InputError("photo_too_small", f"A photo needs {SMALLEST_PHOTO} pixels or more on a side.")
    image = _centred(image, side) if _is_cut_out(image) else on_white(image)
    image.thumbnail((side, side), Image.Resampling.LANCZOS)
    if np.ptp(np.asarray(image), axis=(0, 1)).max() < 8:
        raise InputError("blank_photo", "This photo is blank: it has nothing to trace.")
    stored = io.BytesIO()
    image.save(stored, "WEBP", quality=80, alpha_quality=90, exif=b"", xmp=b"", icc_profile=b"")
    return stored.getvalue()


def topped_up(deck: PhotoDeck, size: int = FULL_DECK) -> PhotoDeck:
    """Fill a small deck with built-in photos of other things, taken from all through the alphabet."""
    missing = size - len(deck.cards)
    if missing <= 0:
        return deck
    taken = {label.casefold() for card in deck.cards for label in card.labels.values()}
    ids = {card.id for card in deck.cards}
    by_label = {card.labels["en"]: card for card in built_in_deck().cards if card.id not in ids}
    spare = [card for card in by_label.values() if taken.isdisjoint(_answers(card))]
    added = itertools.islice(spare[:: max(1, len(spare) // missing)], missing)
    return PhotoDeck(deck.name, (*deck.cards, *added))


def _answers(card: PhotoCard) -> Iterable[str]:
    return map(str.casefold, (*card.labels.values(), *card.accepted))


def _is_cut_out(image: Image.Image) -> bool:
    """A screenshot with round corners is not one."""
    return image.mode == "RGBA" and 0.04 < float(np.mean(np.asarray(image.getchannel("A")) < 16)) < 1


def _centred(cut_out: Image.Image, largest: int) -> Image.Image:
    """On a square: everyone sees the shape of a sheet, so it must not hint at the card."""
    subject = cut_out.crop(cut_out.getchannel("A").point(lambda alpha: alpha * (alpha >= 16)).getbbox())
    subject.thumbnail((round(largest * (1 - 2 * _MARGIN)),) * 2, Image.Resampling.LANCZOS)
    side = min(largest, round(max(subject.size) / (1 - 2 * _MARGIN)))
    square = Image.new("RGBA", (side, side))
    square.paste(subject, ((side - subject.width) // 2, (side - subject.height) // 2))
    return square
