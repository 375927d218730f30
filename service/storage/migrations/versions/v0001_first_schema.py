"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "card_sets",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("used_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_card_sets"),
    )
    op.create_table(
        "clock",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("seconds", sa.Double(), nullable=False),
        sa.Column("beaten_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_clock"),
    )
    op.create_table(
        "decks",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("token_hash", sa.String(), nullable=False),
        sa.Column("client", sa.String(), nullable=False),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("families", sa.Text(), nullable=True),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("used_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_decks"),
    )
    op.create_index("ix_decks_client", "decks", ["client"])
    op.create_index("ix_decks_used_at", "decks", ["used_at"])
    op.create_table(
        "tables",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("client", sa.String(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("plans", sa.Text(), nullable=False),
        sa.Column("due", sa.Double(), nullable=True),
        sa.Column("used_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_tables"),
    )
    op.create_index("ix_tables_client", "tables", ["client"])
    op.create_index("ix_tables_due", "tables", ["due"])
    op.create_index("ix_tables_used_at", "tables", ["used_at"])
    op.create_table(
        "deck_cards",
        sa.Column("deck_id", sa.String(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("labels", sa.Text(), nullable=False),
        sa.Column("accepted", sa.Text(), nullable=False),
        sa.Column("photo", sa.LargeBinary(), nullable=False),
        sa.Column("contours", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(["deck_id"], ["decks.id"], name="fk_deck_cards_deck_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("deck_id", "id", name="pk_deck_cards"),
    )
    op.create_table(
        "entries",
        sa.Column("table_id", sa.String(), nullable=False),
        sa.Column("version", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("entry", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], name="fk_entries_table_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("table_id", "version", name="pk_entries"),
    )
    op.create_table(
        "presence",
        sa.Column("table_id", sa.String(), nullable=False),
        sa.Column("seat", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("seen", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], name="fk_presence_table_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("table_id", "seat", name="pk_presence"),
    )
    op.create_table(
        "set_cards",
        sa.Column("set_id", sa.String(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("labels", sa.Text(), nullable=False),
        sa.Column("accepted", sa.Text(), nullable=False),
        sa.Column("photo", sa.LargeBinary(), nullable=False),
        sa.Column("contours", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(["set_id"], ["card_sets.id"], name="fk_set_cards_set_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("set_id", "id", name="pk_set_cards"),
    )
    op.create_table(
        "table_card_sets",
        sa.Column("table_id", sa.String(), nullable=False),
        sa.Column("set_id", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["set_id"], ["card_sets.id"], name="fk_table_card_sets_set_id"),
        sa.ForeignKeyConstraint(
            ["table_id"], ["tables.id"], name="fk_table_card_sets_table_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("table_id", "set_id", name="pk_table_card_sets"),
    )
    op.create_index("ix_table_card_sets_set_id", "table_card_sets", ["set_id"])
    op.execute("INSERT INTO clock (id, seconds, beaten_at) VALUES (1, 0, 0)")
