"""Speed, measured against its targets: `make bench`."""
