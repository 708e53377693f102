"""What a site knows of the others. None of it is part of a history or a backup."""

from mirroring.models.links import Mirror, MirrorCode, SignIn

__all__ = ["Mirror", "MirrorCode", "SignIn"]
