"""The public pages, the private link, and the organiser's pages."""
