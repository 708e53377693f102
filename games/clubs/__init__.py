"""A club's ratings and ladders, worked out from its finished games.

Imports the shared modules of `games`, and no single game.
"""
