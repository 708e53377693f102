"""Accounts, signing in, invitations, staff, and the limit on guessing. Imports no other app."""
