"""The rules of both games. Pure: no torch, no I/O, no clock."""
