"""Korean date formats. Imports nothing."""
