"""Moments in the site's life that the apps above may want to act on."""

from django.dispatch import Signal

# A database that has been in use is about to be migrated. It still has its old schema, so
# receivers must not use the models. If one raises, nothing is migrated.
before_migrating = Signal()

# The `player` is about to be taken off the list, inside the change that does it.
removing_player = Signal()

# The `new` tournament is being set up like the `old` one, inside the change that does it.
copying_set_up = Signal()

# A mirror has written rows of these `models` into its copy of the `tournament`, with no change.
rows_arrived = Signal()

# No account of this site has that `username` and `password`, which were given on the way to `path`.
# A receiver may return a user.
unknown_sign_in = Signal()

# The server is about to answer at `url`. A receiver may return lines to print below the addresses.
serving = Signal()
