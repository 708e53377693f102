"""The games that come with Windround, one Django app each. docs/plugins.md is the guide.

A plug-in may import every app, but no other plug-in. Shared code finds it in the registry.
"""
