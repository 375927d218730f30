"""The command line. Commands import their heavy parts when they run."""
