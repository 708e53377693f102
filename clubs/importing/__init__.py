"""Importing a club's games: `reading` the file, `matching` it with the club, and `services`."""
