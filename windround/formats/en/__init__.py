"""British date formats. Imports nothing."""
