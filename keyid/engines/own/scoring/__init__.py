"""How likely each key is, and where a piece changes key. docs/model.md describes the method."""
