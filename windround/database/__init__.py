"""The database as a file: checking it, reading it on a full disk, and recovering from damage."""
