"""Template tags that draw tiles. It may import the hand judge."""
