"""The REST API, on Django REST Framework. docs/api.md is its manual.

`views` declares every route with the decorator in `routing`. The package may import every app
below `windround`, and only the root URL configuration imports it.
"""
