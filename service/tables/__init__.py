"""Live tables: who sits where, the table clock, and the bots that fill the empty seats. It knows no game."""
