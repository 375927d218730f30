"""The SQL tables. A change here needs a migration in `migrations/versions`.

`created_at` and `used_at` are Unix times. Other times are on the service clock, which skips outages.
"""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
    }
)


def _owner(name: str, target: str) -> Column[str]:
    return Column(name, String, ForeignKey(target, ondelete="CASCADE"), primary_key=True)


clock = Table(
    "clock",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("seconds", Double, nullable=False),
    Column("beaten_at", Double, nullable=False),  # Unix time, by the database's own watch
)

# One random key, for `client_tags`.
tag_key = Table(
    "tag_key",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("key", LargeBinary, nullable=False),
)

tables = Table(
    "tables",
    metadata,
    Column("id", String, primary_key=True),
    Column("client", String, nullable=False, index=True),  # the maker's tag, until the game is over
    Column("status", String, nullable=False),
    Column("version", Integer, nullable=False),  # of the last entry
    Column("plans", Text, nullable=False),  # JSON: the bots' coming moves
    Column("due", Double, index=True),  # when the table next needs the server
    Column("used_at", Double, nullable=False, index=True),
)

entries = Table(
    "entries",
    metadata,
    _owner("table_id", "tables.id"),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("entry", Text, nullable=False),  # JSON
)

# A row for each person who is at an unfinished table right now.
presence = Table(
    "presence",
    metadata,
    _owner("table_id", "tables.id"),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("seen", Double, nullable=False),  # plus the extra silence that its person asked for
)

photos = Table(
    "photos",
    metadata,
    Column("id", String, primary_key=True),
    Column("client", String, index=True),  # whose quota it counts against; nobody's, for a built-in one
    Column("photo", LargeBinary, nullable=False),
    Column("contours", LargeBinary),
)

# Frozen lists of photo cards, named by their content. Tables play from these, never from a deck itself.
card_sets = Table(
    "card_sets",
    metadata,
    Column("id", String, primary_key=True),
    Column("used_at", Double, nullable=False),
)


def _photo_cards(name: str, owner: Column[str]) -> Table:
    return Table(
        name,
        metadata,
        owner,
        Column("id", String, primary_key=True),
        Column("position", Integer, nullable=False),
        Column("labels", Text, nullable=False),  # JSON: {locale: label}
        Column("accepted", Text, nullable=False),  # JSON: [answer, …]
        Column("photo_id", String, ForeignKey("photos.id"), nullable=False, index=True),
    )


set_cards = _photo_cards("set_cards", _owner("set_id", "card_sets.id"))

table_card_sets = Table(
    "table_card_sets",
    metadata,
    _owner("table_id", "tables.id"),
    Column("set_id", String, ForeignKey("card_sets.id"), primary_key=True, index=True),
)

decks = Table(
    "decks",
    metadata,
    Column("id", String, primary_key=True),
    Column("token_hash", String, nullable=False),
    Column("client", String, nullable=False, index=True),
    Column("game", String, nullable=False),
    Column("name", String, nullable=False),
    Column("families", Text),  # the content of a deck that has no photo cards
    Column("created_at", Double, nullable=False),
    Column("used_at", Double, nullable=False, index=True),
)

deck_cards = _photo_cards("deck_cards", _owner("deck_id", "decks.id"))

# A teacher's settings, from which each pupil opens a table.
classes = Table(
    "classes",
    metadata,
    Column("id", String, primary_key=True),
    Column("token_hash", String, nullable=False),
    Column("invite", String, nullable=False),
    Column("client", String, nullable=False, index=True),
    Column("name", String, nullable=False),
    Column("choices", Text, nullable=False),  # JSON, as in a table's opening
    Column("cards", Text),  # JSON, likewise: a copy of an uploaded deck
    Column("used_at", Double, nullable=False, index=True),
)

class_games = Table(
    "class_games",
    metadata,
    _owner("table_id", "tables.id"),
    Column("class_id", String, ForeignKey("classes.id"), nullable=False, index=True),
    Column("pupil", String, nullable=False),  # the id of their first table
    Column("name", String, nullable=False),
    Column("practice", Boolean, nullable=False),
    Column("started_at", Double, nullable=False),  # Unix time
    Column("result", Text),  # JSON, worked out from the table's log once it is over
)
