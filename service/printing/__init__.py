"""Decks as PDF files of cards to cut out."""
