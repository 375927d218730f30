"""Finds a drawing in a picture of it."""
