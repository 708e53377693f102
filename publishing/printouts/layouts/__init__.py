"""The documents that every game shares, drawn from plain data. Imports `rendering`, and no view."""
