"""What the games' PDF files of cards share."""
