"""What a site knows of the others. None of it is part of a history or a backup."""

from mirroring.models.links import Mirror, MirrorCode, SignIn
from mirroring.models.webspace import KnownHost, WebSpace

__all__ = ["KnownHost", "Mirror", "MirrorCode", "SignIn", "WebSpace"]
