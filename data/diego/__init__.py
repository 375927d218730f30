"""Card decks, pair files and the checker's weights."""
