"""Decks of photos, for the deck routes and `emptyseat deck`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar, Self

from emptyseat.data.deck_archives import deck_from_archive, deck_to_archive
from emptyseat.data.deck_faults import DeckError, Fault
from emptyseat.data.dekalko.deck import (
    BUILT_IN_DECKS,
    INDEX_FILE,
    PhotoCard,
    PhotoDeck,
    built_in_deck,
    load_deck,
    save_deck,
)
from emptyseat.data.dekalko.deck_making import FULL_DECK, card_words, topped_up
from emptyseat.data.dekalko.deck_sources import lists_photos, photos_in
from emptyseat.data.dekalko.photo_names import is_named
from emptyseat.data.images import IMAGE_SUFFIXES, open_image
from emptyseat.engine.dekalko.limits import checked_tracing
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.bot.tracing_plan import as_tracing, in_sheet_units
from emptyseat.models.dekalko.tracer.contours import Contours, find_contours
from emptyseat.models.dekalko.tracer.hand import check_length
from emptyseat.service.console import progress, tell
from emptyseat.service.decks import NamedDeck, Paper, ReadOptions
from emptyseat.service.dekalko.deck_tracer import choice_of
from emptyseat.service.dekalko.photo_store import PhotoStore
from emptyseat.service.storage.decks import DeckKey, DeckStore, StoredDeck
from emptyseat.service.storage.tokens import new_id


@dataclass(frozen=True)
class PhotoCardDeck(NamedDeck):
    game = "dekalko"
    built_in: ClassVar = {name: name.title() for name in BUILT_IN_DECKS}
    index_file = INDEX_FILE

    cards: tuple[PhotoCard, ...]

    @property
    def deck(self) -> PhotoDeck:
        return PhotoDeck(self.name, self.cards)

    @classmethod
    def from_built_in(cls, deck_id: str, locale: str, options: Mapping[str, object]) -> Self:
        return cls(deck_id, built_in_deck(deck_id).cards)

    @classmethod
    def from_saved(cls, saved: Path | bytes) -> Self:
        deck = load_deck(saved) if isinstance(saved, Path) else deck_from_archive(saved)[1]
        if not isinstance(deck, PhotoDeck):
            raise InputError("not_a_photo_deck", "This file holds a Diego deck: send it with `game` `diego`.")
        return cls(deck.name, deck.cards)

    @classmethod
    def from_source(cls, path: Path, options: ReadOptions) -> Self | None:
        if path.is_file() and path.suffix.lower() in IMAGE_SUFFIXES:
            raise InputError("not_a_deck", f"{path} is one photo. Give the folder that holds your photos.")
        has_photos = path.is_dir() or lists_photos(path)
        return cls("", _read_photos(path, options.locale, options.skip_bad)) if has_photos else None

    @classmethod
    def from_stored(cls, store: DeckStore, stored: StoredDeck, whole: bool) -> Self:
        return cls(stored.name, PhotoStore(store.database, store.settings).cards(stored, whole=whole))

    def completed(self, options: ReadOptions) -> Self:
        cards = topped_up(self.deck).cards if options.top_up else self.cards
        return replace(self, cards=_with_all_contours(cards, options.skip_bad) if options.for_play else cards)

    def fields(self) -> dict[str, object]:
        return {"size": len(self.cards), "cards": [card_fields(card) for card in self.cards]}

    def listing(self, locale: str) -> Iterable[str]:
        names = (dict.fromkeys([c.labels[locale], *c.labels.values(), *c.accepted]) for c in self.cards)
        return (f"{label} ({', '.join(others)})" if others else label for label, *others in names)

    def summary(self) -> str:
        size = len(self.cards)
        advice = " A table that needs more adds built-in photos." if size < FULL_DECK else ""
        return f"{size} photo{'s' * (size != 1)}.{advice}"

    def printed_names(self, locale: str) -> Sequence[str]:
        return [self.name, *self.deck.labels(locale)]

    def to_pdf(self, locale: str, paper: Paper) -> bytes:
        from emptyseat.service.dekalko.printing import photo_cards_pdf

        if not self.cards:
            raise InputError("empty_deck", "This deck has no photos to print yet.")
        return photo_cards_pdf(self.deck, locale, paper)

    def to_archive(self) -> bytes:
        cards = (card if choice_of(card) else replace(card, contours=None) for card in self.cards)
        return deck_to_archive(self.name, PhotoDeck(self.name, tuple(cards)))

    def save(self, folder: Path) -> None:
        save_deck(self.deck, folder)

    def add_to(self, store: DeckStore, client: str) -> DeckKey:
        cards = [replace(card, id=new_id()) for card in self.cards]
        return PhotoStore(store.database, store.settings).create_with(client, self.name, cards)


def card_fields(card: PhotoCard) -> dict[str, object]:
    usual = {answer for name in card.labels.items() for answer in card_words(dict([name]), ())[1]}
    own = [answer for answer in card.accepted if answer not in usual]
    fields = {"id": card.id, "labels": card.labels, "accepted": card.accepted}
    return {**fields, "own_accepted": own, "named": is_named(card.labels)}


def with_checked_contours(card: PhotoCard) -> PhotoCard:
    """For a card from anyone's file. The lines chosen for it are kept, if a bot can draw them."""
    contours = Contours.from_bytes(card.contours) if card.contours else None
    if contours is None or contours.choice is None or not contours.outline:
        return with_contours(card)
    contours = contours.resized(open_image(card.photo).size)
    checked_tracing(as_tracing(in_sheet_units([*contours.outline, *contours.inner], contours.size)))
    check_length([*contours.outline, *contours.inner])
    return replace(card, contours=contours.to_bytes())


def with_contours(card: PhotoCard) -> PhotoCard:
    contours = find_contours(open_image(card.photo))
    if not contours.plain():
        raise InputError("blank_photo", "No subject to trace was found on this photo.")
    return replace(card, contours=contours.to_bytes())


def _with_all_contours(cards: Sequence[PhotoCard], skip_bad: bool) -> tuple[PhotoCard, ...]:
    ready, faults = [], []
    for card in progress(cards, "Finding contours", len(cards)):
        try:
            ready.append(card if card.contours and not choice_of(card) else with_checked_contours(card))
        except InputError as error:
            faults.append(Fault(error.code, f"{card.labels['en']!r}: {error}"))
    return _usable(ready, faults, skip_bad)


def _read_photos(source: Path, locale: str, skip_bad: bool) -> tuple[PhotoCard, ...]:
    photos = photos_in(source, locale)
    cards: dict[str, PhotoCard] = {}
    faults = []
    for photo in progress(photos, "Reading photos", len(photos)):
        try:
            card = photo.card()
        except InputError as error:
            faults.append(photo.fault(error))
            continue
        if cards.setdefault(card.id, card) is not card:
            tell(f"Left out: {photo.path.name!r} is a photo that the deck already has.")
    return _usable(list(cards.values()), faults, skip_bad)


def _usable(cards: Sequence[PhotoCard], faults: Sequence[Fault], skip_bad: bool) -> tuple[PhotoCard, ...]:
    if faults and not (skip_bad and cards):
        error = DeckError(faults)
        if cards:
            error.message += "\nMend these, or leave them out with --skip-bad."
        raise error
    for fault in faults:
        tell(f"Left out: {fault.detail}")
    return tuple(cards)
