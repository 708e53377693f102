"""A month that follows its day takes the genitive, and an hour has two digits as elsewhere."""

TIME_FORMAT = "H:i"
DATETIME_FORMAT = "j E Y г., H:i"
MONTH_DAY_FORMAT = "j E"
