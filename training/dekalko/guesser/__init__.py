"""Training and fine-tuning the guesser."""
