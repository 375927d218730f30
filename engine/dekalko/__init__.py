"""The rules of Dekalko."""
