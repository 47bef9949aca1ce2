"""The kit that reports are made with: blocks, and their formats. No terminal is needed."""
