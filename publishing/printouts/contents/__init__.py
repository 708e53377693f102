"""What the shared documents say, read from a record as plain data. Imports no view."""
