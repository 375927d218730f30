"""`emptyseat deck`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from emptyseat.data.files import write_file
from emptyseat.engine.locales import language_of
from emptyseat.service.cli.options import Language

if TYPE_CHECKING:
    from emptyseat.data.dekalko.deck import PhotoDeck
    from emptyseat.engine.diego.deck import Deck

deck = typer.Typer(help="Make, add and print decks of your own cards.", no_args_is_help=True)


class Paper(StrEnum):
    a4 = "a4"
    letter = "letter"


Source = Annotated[
    str,
    typer.Argument(
        help="A folder of photos; a CSV or workbook of photos or of Diego families; a deck's folder or file; "
        "or photos, illustrations, sheet or generated."
    ),
]
Locale = Annotated[
    Language,
    typer.Option(
        parser=lambda tag: Language(language_of(tag)),
        metavar="fr|en",
        help="The language of the names or cards.",
    ),
]
Name = Annotated[str | None, typer.Option(help="The deck's name; by default, its file's or folder's.")]
SkipBad = Annotated[bool, typer.Option("--skip-bad", help="Leave out the photos that cannot be used.")]
TopUp = Annotated[bool, typer.Option("--top-up", help="Fill a small photo deck to 24 with built-in photos.")]


@deck.command()
def make(
    source: Source,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="PATH",
            help="Save the deck as this folder, or as one file if it ends in .emptyseat. "
            "Without it, only check and list.",
        ),
    ] = None,
    locale: Locale = Language.fr,
    name: Name = None,
    skip_bad: SkipBad = False,
    top_up: TopUp = False,
) -> None:
    """Check and list a deck, and save it to be shared: photos lose their location data."""
    from emptyseat.data.deck_archives import SUFFIX, deck_to_archive
    from emptyseat.data.dekalko.deck import PhotoDeck, save_deck
    from emptyseat.data.diego.deck_file import save_families
    from emptyseat.service.cli.deck_reading import listing, read_deck, with_all_contours

    name, cards = read_deck(source, locale, name=name, skip_bad=skip_bad, top_up=top_up)
    if out and isinstance(cards, PhotoDeck):
        cards = with_all_contours(cards, skip_bad)
    if out and out.suffix.lower() == SUFFIX:
        write_file(out, deck_to_archive(name, cards))
    elif out and isinstance(cards, PhotoDeck):
        save_deck(cards, out)
    elif out and not isinstance(cards, PhotoDeck):
        save_families(cards, out)
    typer.echo("\n".join(listing(cards, locale)))
    typer.echo(_summary(cards) + (f" Saved in {out}." if out else ""))


@deck.command()
def add(
    source: Source,
    database: Annotated[
        str | None, typer.Option(metavar="URL", help="The server's database; by default, that of `serve`.")
    ] = None,
    locale: Locale = Language.fr,
    name: Name = None,
    skip_bad: SkipBad = False,
) -> None:
    """Put a deck on your server, running or not, and print the key that opens it in the browser."""
    from dataclasses import replace

    from emptyseat.data.dekalko.deck import PhotoDeck
    from emptyseat.data.diego.deck_file import deck_to_json
    from emptyseat.service.cli.deck_reading import read_deck, with_all_contours
    from emptyseat.service.settings import read_settings
    from emptyseat.service.storage.decks import DeckStore
    from emptyseat.service.storage.tokens import new_id
    from emptyseat.service.storage.upgrade import open_database

    settings = read_settings(**({"database": database} if database else {}))
    name, cards = read_deck(source, locale, name=name, skip_bad=skip_bad)
    store = DeckStore(open_database(settings.database), settings)
    try:
        if isinstance(cards, PhotoDeck):
            cards = with_all_contours(cards, skip_bad)
            key = store.create("command line", name, cards=[replace(c, id=new_id()) for c in cards.cards])
        else:
            key = store.create("command line", name, deck_to_json(cards))
    finally:
        store.database.close()
    typer.echo(f"{_summary(cards)} To play, paste this key among your decks in the browser:", err=True)
    typer.echo(f"{key.id}.{key.token}")


@deck.command("print")
def print_cards(
    source: Source,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The PDF to write.")] = Path("cards.pdf"),
    locale: Locale = Language.fr,
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="The size of the pages.")] = Paper.a4,
    name: Name = None,
    skip_bad: SkipBad = False,
    top_up: TopUp = False,
    seed: Annotated[int, typer.Option(min=0, help="For `generated`: which deck.")] = 0,
    school_level: Annotated[int, typer.Option(min=1, max=3, help="For `generated`: how hard.")] = 1,
    families: Annotated[int, typer.Option(min=2, max=20, help="For `generated`: how many.")] = 8,
) -> None:
    """Write a PDF of cards to cut out, with the control sheet for Diego."""
    from emptyseat.engine.diego.deck import Deck
    from emptyseat.engine.diego.generator import generate_deck
    from emptyseat.service.cli.deck_reading import read_deck
    from emptyseat.service.decks import deck_pdf
    from emptyseat.service.printing.lettering import BLANK, lettering

    cards: PhotoDeck | Deck
    if source == "generated":
        cards = generate_deck(seed, families=families, level=school_level, locale=locale.value)
        name = name or f"#{seed}"
    else:
        name, cards = read_deck(source, locale, name=name, skip_bad=skip_bad, top_up=top_up)
    write_file(out, deck_pdf(cards, name, locale.value, paper.value))
    labels = [] if isinstance(cards, Deck) else cards.labels(locale.value)
    for label in (label for label in (name, *labels) if lettering(label).text == BLANK):
        typer.echo(f"No font on this machine can print “{label}”: a line is left to write it on.", err=True)
    typer.echo(f"Wrote {out}.", err=True)


@deck.command()
def rebuild(
    contours_only: Annotated[
        bool, typer.Option("--contours-only", help="Keep the pictures, and find their contours again.")
    ] = False,
) -> None:
    """Make the built-in decks again from Debian's tuxpaint-stamps-default and openclipart-svg."""
    from emptyseat.data.dekalko.deck import (
        BUILT_IN_DECKS,
        BUILT_IN_FOLDER,
        PhotoDeck,
        built_in_deck,
        save_deck,
    )
    from emptyseat.data.dekalko.deck_recipes import cards_from_recipe, recipe
    from emptyseat.service.cli.deck_reading import progress
    from emptyseat.service.decks import with_contours

    for name in BUILT_IN_DECKS:
        cards = built_in_deck(name).cards if contours_only else cards_from_recipe(name)
        made = PhotoDeck(name, tuple(map(with_contours, progress(cards, name, len(recipe(name))))))
        save_deck(made, BUILT_IN_FOLDER / name)
        typer.echo(f"{name}: {_summary(made)}")


def _summary(cards: "PhotoDeck | Deck") -> str:
    from emptyseat.data.dekalko.deck import PhotoDeck
    from emptyseat.data.dekalko.deck_making import FULL_DECK
    from emptyseat.engine.diego.setup import cards_needed

    if not isinstance(cards, PhotoDeck):
        size = sum(len(family.cards) for family in cards.families)
        advice = f" Two players need {cards_needed(2)}: add a family." if size < cards_needed(2) else ""
        return f"{len(cards.families)} families, {size} cards.{advice}"
    size = len(cards.cards)
    advice = " A table that needs more adds built-in photos." if size < FULL_DECK else ""
    return f"{size} photo{'s' * (size != 1)}.{advice}"
