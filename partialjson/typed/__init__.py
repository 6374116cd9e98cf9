"""Values under a schema: aligned and partial while the document grows, and validated at its end."""
