"""Finding the document in a model's reply."""
