"""From pages of lines and text to a PDF, or to a page that a browser prints alike.

Imports no layout or view.
"""
