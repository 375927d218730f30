"""The routes that all games share, and the middleware in front of every route. It knows no game."""
