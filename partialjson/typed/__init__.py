"""Values under a schema: partials while the document grows, and pydantic's verdict at its end."""
