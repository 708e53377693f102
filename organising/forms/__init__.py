"""The forms of the organiser's pages. Imports no view."""
