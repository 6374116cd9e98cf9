"""Reads a document that nearly fits its schema in the one way that does fit."""
