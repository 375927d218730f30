"""Ranks labels against a drawing, with a CLIP."""
