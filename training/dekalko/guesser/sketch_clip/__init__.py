"""Training the small guesser that ships whole."""
