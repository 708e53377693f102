"""The desk's pages. Imports the rest of `scoring`."""
