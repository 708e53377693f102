"""The views of the public pages.

They read the public view of the record, and make no query of their own.
"""
