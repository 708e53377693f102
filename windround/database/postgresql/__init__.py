"""Django’s PostgreSQL backend, which also notices a server that has gone silent."""
