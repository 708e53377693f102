"""A 24-hour clock, as on the timetable and the hall's screen."""

TIME_FORMAT = "H:i"
DATETIME_FORMAT = "Y년 n월 j일 H:i"
