"""Engines that run as processes.

A `session` exchanges lines with a `child`, whose `group` never outlives us. A `host` is a child
that runs our own code around the engine.
"""
