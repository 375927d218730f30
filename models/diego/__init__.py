"""Reading and pairing cards."""
