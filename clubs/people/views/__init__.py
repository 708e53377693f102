"""The career page, a tournament's people, and changing a person."""
