"""The ASGI front: streams and cached pages, served without a thread. Django gets the rest.

Imports `publishing`, and neither the API nor a plug-in.
"""
