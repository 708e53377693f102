"""E-mail to entrants: queued with the change that calls for it, and sent by a job."""
