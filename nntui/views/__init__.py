"""The kit that panels are made with. A view words and lays out; it computes nothing."""
