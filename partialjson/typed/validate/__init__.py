"""The final value, or pydantic's `ValidationError`."""
