"""The known mistakes, by the step of the assignment that they spoil."""
