"""Chinese date formats. Imports nothing."""
