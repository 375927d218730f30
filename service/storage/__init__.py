"""SQL storage, on SQLite or PostgreSQL. It knows no game and no HTTP."""
