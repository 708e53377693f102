"""The command `windround hand`. It may import the hand judge."""
