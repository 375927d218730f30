"""What ships, and the code that reads decks, data sets and model folders."""

from typing import TYPE_CHECKING

from emptyseat.engine.public_names import on_first_use

if TYPE_CHECKING:
    from emptyseat.data.dekalko.deck import PhotoDeck, load_photo_deck
else:
    __getattr__, __dir__ = on_first_use(__name__, {".dekalko.deck": ["PhotoDeck", "load_photo_deck"]})

__all__ = ["PhotoDeck", "load_photo_deck"]
