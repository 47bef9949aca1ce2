"""Charts: `chart` describes them, and `draw` turns them into characters with plotext."""
