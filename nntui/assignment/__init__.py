"""What the assignment asks for, on which splits, and what it is worth."""
