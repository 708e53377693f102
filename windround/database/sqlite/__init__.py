"""Django’s SQLite backend, with our own way of waiting for the write lock."""
