"""The logo, and the log of what was printed. Imports no service or view."""

from publishing.models.printing import Logo, PrintFile, Printout

__all__ = ["Logo", "PrintFile", "Printout"]
