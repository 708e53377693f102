"""The pages that value a hand by `games.mcr.judge`. It may import every app."""
