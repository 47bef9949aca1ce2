"""Marking: claims, notebooks, mistakes and their diagnosis."""
