"""Commands. They may import whatever `organising` may."""
