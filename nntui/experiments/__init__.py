"""Settings in, records out: one module for each algorithm."""
