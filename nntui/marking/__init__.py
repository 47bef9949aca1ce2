"""What each student claims, whether it is right, and the marks."""
