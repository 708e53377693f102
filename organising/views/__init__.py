"""The organiser's pages. Imports the rest of `organising`."""
