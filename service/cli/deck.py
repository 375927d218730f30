"""`emptyseat deck`."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from emptyseat.data.files import write_file
from emptyseat.service.cli.options import Language
from emptyseat.service.games import deck_kinds

if TYPE_CHECKING:
    from emptyseat.service.decks import NamedDeck

deck = typer.Typer(help="Make, add and print decks of your own cards.", no_args_is_help=True)


Source = Annotated[
    str,
    typer.Argument(
        help="A folder of photos; a CSV or workbook of photos or of Diego families; a deck's folder or file; "
        "or everyday, photos, illustrations, sheet or generated."
    ),
]
Locale = Annotated[Language, Language.option("The language of the names or cards.")]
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
    from emptyseat.data.deck_archives import SUFFIX

    cards = _read(source, name, locale, skip_bad, top_up, for_play=out is not None)
    if out and out.suffix.lower() == SUFFIX:
        write_file(out, cards.to_archive())
    elif out:
        cards.save(out)
    for line in cards.listing(locale.value):
        typer.echo("".join(char if char.isprintable() else " " for char in line))
    typer.echo(cards.summary() + (f" Saved in {out}." if out else ""))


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
    from emptyseat.service.settings import read_settings
    from emptyseat.service.storage.decks import DeckStore
    from emptyseat.service.storage.upgrade import open_database

    settings = read_settings(**({"database": database} if database else {}))
    cards = _read(source, name, locale, skip_bad, top_up=False, for_play=True)
    with closing(open_database(settings.database)) as opened:
        key = cards.add_to(DeckStore(opened, settings), "command line")
    typer.echo(f"{cards.summary()} To play, paste this key among your decks in the browser:", err=True)
    typer.echo(f"{key.id}.{key.token}")


@deck.command("print")
def print_cards(
    source: Source,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The PDF to write.")] = Path("cards.pdf"),
    locale: Locale = Language.fr,
    paper: Annotated[
        Literal["a4", "letter"], typer.Option(case_sensitive=False, help="The size of the pages.")
    ] = "a4",
    name: Name = None,
    skip_bad: SkipBad = False,
    top_up: TopUp = False,
    seed: Annotated[int, typer.Option(min=0, help="For `generated`: which deck.")] = 0,
    school_level: Annotated[int, typer.Option(min=1, max=3, help="For `generated`: how hard.")] = 1,
    families: Annotated[int, typer.Option(min=2, max=20, help="For `generated`: how many.")] = 8,
) -> None:
    """Write a PDF of cards to cut out, with the control sheet for Diego."""
    from emptyseat.service.printing.lettering import BLANK, lettering

    generated = {"seed": seed, "school_level": school_level, "families": families}
    cards = _read(source, name, locale, skip_bad, top_up, for_play=False, **generated)
    write_file(out, cards.to_pdf(locale.value, paper))
    for label in (label for label in cards.printed_names(locale.value) if lettering(label).text == BLANK):
        typer.echo(f"No font on this machine can print “{label}”: a line is left to write it on.", err=True)
    typer.echo(f"Wrote {out}.", err=True)


def _read(
    source: str,
    name: str | None,
    locale: Language,
    skip_bad: bool,
    top_up: bool,
    for_play: bool,
    **built_in: int,
) -> "NamedDeck":
    from emptyseat.service.cli.deck_sources import read_deck
    from emptyseat.service.decks import ReadOptions

    return read_deck(
        deck_kinds(), source, name, ReadOptions(locale.value, skip_bad, top_up, for_play), **built_in
    )
