"""What a provider's own failure raises. Not compiled: mypyc's exceptions do not pickle."""

from __future__ import annotations


class ProviderError(RuntimeError):
    """The provider reported an error in place of the rest of its reply. `code` is its own."""

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.code = code
