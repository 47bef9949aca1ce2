"""A folder for each method, and its entry in `registry`. `method` says what a folder provides."""
