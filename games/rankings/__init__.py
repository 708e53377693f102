"""Rankings across events: what an event weighs, what a place is worth, and the methods.

Imports nothing but `games.messages`.
"""
