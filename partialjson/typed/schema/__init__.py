"""A user's schema, as nodes that say what may stand at each place in a document."""
