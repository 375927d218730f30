"""How the learned checker reads one card: from its text to trees of exact arithmetic."""
