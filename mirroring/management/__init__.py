"""Django looks for commands in this folder."""
