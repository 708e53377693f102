"""A believable tournament of invented players, to try things on. Imports services, and no view."""

from organising.demo.making import make_demo

__all__ = ["make_demo"]
