"""The pages that replay a deal by `games.sixtysix`. It may import every app."""
