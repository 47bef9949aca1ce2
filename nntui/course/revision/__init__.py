"""Practice and exam papers. Both ask the questions in `topics`, on examples from `generators`."""
