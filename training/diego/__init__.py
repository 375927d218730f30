"""Training the checker."""
