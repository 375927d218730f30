"""Simulated hands, cheats and photos of paper."""
