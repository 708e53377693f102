"""The template tags of a club's pages."""
