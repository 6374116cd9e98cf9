"""The five drop-in parsers, and `structured`."""
