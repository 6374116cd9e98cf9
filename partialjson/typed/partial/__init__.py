"""The partial models that snapshots are made of."""
