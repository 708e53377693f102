"""The audit page, and undo. Imports nothing else of `organising`."""
