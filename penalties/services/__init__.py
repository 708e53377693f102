"""Writes that give and cancel penalties, and lodge and decide protests. Imports no view."""
