"""Photo decks, the vocabulary, drawings and the guesser's weights."""
