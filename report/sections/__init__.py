"""The sections of a report. Each is a function that takes a `Report` and yields blocks."""
