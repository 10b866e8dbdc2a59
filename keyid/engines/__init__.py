"""Engines: a question in, an answer out."""
