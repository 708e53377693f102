"""The referee's pages, and the JSON that their phone sends and reads.

Imports the rest of `scoring` except the desk.
"""
