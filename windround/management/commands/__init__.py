"""Commands. They may import whatever `windround` may."""
