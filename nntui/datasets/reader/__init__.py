"""The one reader of users' tables. Start with `tables` and `from_file`."""
