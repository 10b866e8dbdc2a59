"""One `LiveEngine` for each kind of target. `keyid.engines.registry.KINDS` lists them."""
