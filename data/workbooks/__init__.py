"""Excel and OpenDocument workbooks as the text that their cells show."""
