"""Keeping the static site in a folder of a club's web space, by SFTP or FTPS."""
