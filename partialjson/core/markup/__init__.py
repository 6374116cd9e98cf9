"""What a model writes around its answer: fences, reasoning, calls and special tokens."""
