"""Dekalko in the service: its routes, its side of a table, its decks and its commands."""
