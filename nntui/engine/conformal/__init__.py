"""Conformal prediction. A predictor gives `ranks`, and all the rest follows from those."""
