"""The algorithms: plain numpy, no input or output."""
