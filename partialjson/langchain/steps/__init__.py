"""The steps that follow a model or a parser."""
