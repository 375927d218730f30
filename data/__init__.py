"""What ships, and the code that reads decks, data sets and model folders."""
