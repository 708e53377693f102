"""Commands. They may import whatever `publishing` may."""
