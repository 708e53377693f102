"""The rules of Sixty-Six and Schnapsen: two players, and a match of deals.

Imports the shared modules of `games`.
"""
