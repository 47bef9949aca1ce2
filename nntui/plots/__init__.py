"""Charts as data, their colours, and their drawing as characters."""
