"""Everyday words that are one slip from the name of something else. Whoever types one means it."""

LOOK_ALIKES = frozenset({"poison", "cousin", "desert", "dessert", "house", "horse"})
