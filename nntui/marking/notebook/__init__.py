"""Finds the results in a notebook without running it. Start with `reader`."""
