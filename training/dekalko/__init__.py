"""Training the guesser and the subject finder."""
