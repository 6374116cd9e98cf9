"""Each provider's stream items, turned into what a view reads. No SDK is imported."""
