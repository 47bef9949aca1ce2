"""Marking: what students claim, whether it is right, and which mistakes would explain it."""
