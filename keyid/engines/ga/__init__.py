"""GuitarAlchemist's engine at two commits, faults included, and the patches that mend them."""

from keyid.engines.ga.engine import GaEngine
from keyid.engines.ga.versions import COMMITS, PATCHES, Patch

__all__ = ["COMMITS", "PATCHES", "GaEngine", "Patch"]
