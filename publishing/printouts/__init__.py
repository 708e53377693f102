"""Everything that prints: the catalogue of documents, and their pages and downloads.

Of `publishing`, imports `models`, `pages` and `public`.
"""
