"""A month has no leading zero."""

MONTH_DAY_FORMAT = "n月j日"
