"""The tournament as the public may see it. No public reader filters for itself.

Imports nothing else of `publishing`.
"""

from publishing.public.pages import public_page, public_record
from publishing.public.view import public_view

__all__ = ["public_page", "public_record", "public_view"]
