"""Diego's cards as a PDF."""
