"""The games that come with Windround, one Django app each. docs/plugins.md is the guide.

A plug-in may import every room, but no other plug-in. Only the registry imports a plug-in.
"""
