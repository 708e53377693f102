"""Django's date formats for each language. Imports nothing."""
