"""Commands. They may import whatever `scoring` may."""
