"""The ways of reading a stream. Each is a push object that every driver shares."""
