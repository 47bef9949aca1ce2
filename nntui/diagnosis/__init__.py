"""Which mistakes would give a student's results. A new one goes in `mistakes`."""
