"""Each photo is stored once, and addresses' hashes give way to tags."""

import hmac
import secrets

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _tag_clients()
    op.create_table(
        "photos",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("client", sa.String(), nullable=True),
        sa.Column("photo", sa.LargeBinary(), nullable=False),
        sa.Column("contours", sa.LargeBinary(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_photos"),
    )
    op.create_index("ix_photos_client", "photos", ["client"])
    _move_photos("deck_cards", "deck_id", "(SELECT client FROM decks WHERE decks.id = deck_id)")
    _move_photos("set_cards", "set_id", "NULL")  # these copies count for nobody, and go with their tables


def _tag_clients() -> None:
    key = secrets.token_bytes(32)
    tag_key = op.create_table(
        "tag_key",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("key", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_tag_key"),
    )
    op.bulk_insert(tag_key, [{"id": 1, "key": key}])
    op.execute("UPDATE tables SET client = '' WHERE status = 'over'")
    connection = op.get_bind()
    for table in ("tables", "decks"):
        hashes = connection.scalars(sa.text(f"SELECT DISTINCT client FROM {table} WHERE length(client) = 64"))
        change = sa.text(f"UPDATE {table} SET client = :tag WHERE client = :hash")
        for old in hashes.all():
            connection.execute(
                change, {"hash": old, "tag": hmac.digest(key, old.encode(), "sha256")[:2].hex()}
            )


def _move_photos(table: str, owner: str, client: str) -> None:
    photo_id = f"{owner} || '-' || id"
    op.execute(f"INSERT INTO photos SELECT {photo_id}, {client}, photo, contours FROM {table}")
    with op.batch_alter_table(table) as cards:
        cards.drop_column("photo")
        cards.drop_column("contours")
        cards.add_column(sa.Column("photo_id", sa.String()))
    op.execute(f"UPDATE {table} SET photo_id = {photo_id}")
    with op.batch_alter_table(table) as cards:
        cards.alter_column("photo_id", nullable=False)
        cards.create_foreign_key(f"fk_{table}_photo_id", "photos", ["photo_id"], ["id"])
    op.create_index(f"ix_{table}_photo_id", table, ["photo_id"])
