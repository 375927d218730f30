"""What is stored of an address, so that its tables, decks and photos can be counted."""

import hmac

from sqlalchemy import select

from emptyseat.service.storage.database import Database
from emptyseat.service.storage.schema import tag_key
from emptyseat.service.storage.tokens import hashed


class ClientTags:
    """Whoever has the database could try all 2³² addresses against any hash, with its key or salt.

    So a tag has only 16 bits, and fits some 65,000 of them. The key hides which addresses share one.
    """

    def __init__(self, database: Database) -> None:
        with database.reading() as connection:
            self._key: bytes = connection.execute(select(tag_key.c.key)).scalar_one()

    def of(self, address: str) -> str:
        # The first schema stored `hashed(address)`, and its rows must get the same tag.
        return hmac.digest(self._key, hashed(address).encode(), "sha256")[:2].hex()
