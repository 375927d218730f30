"""`emptyseat deck rebuild`."""

from typing import Annotated

import typer


def rebuild(
    contours_only: Annotated[
        bool, typer.Option("--contours-only", help="Keep the pictures, and find their contours again.")
    ] = False,
) -> None:
    """Make the built-in decks again from the Debian packages that their notices name."""
    from emptyseat.data.dekalko.deck import BUILT_IN_DECKS, BUILT_IN_FOLDER, load_deck
    from emptyseat.data.dekalko.deck_recipes import cards_from_recipe, recipe
    from emptyseat.service.console import progress
    from emptyseat.service.dekalko.decks import PhotoCardDeck, with_contours

    for name in BUILT_IN_DECKS:
        cards = load_deck(BUILT_IN_FOLDER / name).cards if contours_only else cards_from_recipe(name)
        made = PhotoCardDeck(name, tuple(map(with_contours, progress(cards, name, len(recipe(name))))))
        made.save(BUILT_IN_FOLDER / name)
        typer.echo(f"{name}: {made.summary()}")
