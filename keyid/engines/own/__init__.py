"""Our own engine, `keyid`. docs/model.md says how it decides."""

from keyid.engines.own.engine import OwnEngine
from keyid.engines.own.scoring.model import was_fitted_on

__all__ = ["OwnEngine", "was_fitted_on"]
