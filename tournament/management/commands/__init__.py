"""Commands. They may import whatever `tournament` may."""
