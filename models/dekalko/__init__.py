"""Seeing and drawing."""
