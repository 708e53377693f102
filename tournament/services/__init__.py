"""Writes that make tournaments and players. Imports no view and no other app."""
