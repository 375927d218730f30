"""Plays a seat: traces, stops and answers."""
