"""Characters to events and snapshots, with no I/O and no recursion on the input."""
