"""Points that a user draws, with the conformal predictor following them."""
