"""The guesser, the tracer, the checker, and the bots that turn them into moves."""
