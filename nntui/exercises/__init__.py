"""Small functions for a student to write, checked on each save. Start with `catalogue`."""
