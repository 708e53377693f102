"""From the bytes of a file, as people save and type them, to rows with known columns.

Imports the rest of `importing`, and no service or view.
"""
