"""Seeded games among bots, with seats rotated: win rates, ratings and replayable logs."""
