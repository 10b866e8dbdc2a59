"""Engines: a question in, an answer out."""

from keyid.engines.answer import Answer, Engine
from keyid.engines.registry import ENGINES, OWN, is_live, load_engine, open_engines

__all__ = ["ENGINES", "OWN", "Answer", "Engine", "is_live", "load_engine", "open_engines"]
