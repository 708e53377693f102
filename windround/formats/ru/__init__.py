"""Russian date formats. Imports nothing."""
