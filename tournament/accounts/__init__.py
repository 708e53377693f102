"""Getting in: accounts, links that invite, and the guard against guessing."""
