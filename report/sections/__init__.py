"""The sections of a report. Each is a function that takes a `Report` and yields blocks."""

from report.phrases import (  # noqa: F401
    CHANGES,
    change_line,
    changed,
    diff_title,
    in_brief,
    marks_in,
    marks_table,
    question_at,
    side_of,
)
