"""Every speed trick. Each gives the answers of the textbook file that calls it."""
