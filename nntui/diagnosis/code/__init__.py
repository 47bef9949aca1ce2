"""Tries a student's own function on many cases, and shrinks a failure. Start with `check`."""
