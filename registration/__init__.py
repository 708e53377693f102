"""Public sign-up and the waiting list.

Imports `organising` and what lies below it.
"""
