"""Training, evaluation, the arena and reports."""
