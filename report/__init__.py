"""HTML, Markdown and JSON reports, and `keyid-report`."""
