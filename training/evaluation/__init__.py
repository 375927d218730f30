"""Offline evaluation of guessers and checkers: figures with intervals, as a table, JSON or a report."""
