"""Italian date formats. Imports nothing."""
