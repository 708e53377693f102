"""Commands. They may import whatever `mirroring` may."""
