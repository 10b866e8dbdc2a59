"""Fits and measures the `keyid` engine. Run `python -m keyid.fit --help`."""
