"""Tool calls: their table, and what servers get wrong about them."""
