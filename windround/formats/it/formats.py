"""A day has no leading zero, and a date with a time needs no weekday."""

DATE_FORMAT = "j F Y"
DATETIME_FORMAT = "j F Y, H:i"
