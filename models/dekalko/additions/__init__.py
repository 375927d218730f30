"""The no-additions rule."""
