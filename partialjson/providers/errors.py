"""What a provider's failure and an unknown item raise.

Not compiled: mypyc's exceptions do not pickle.
"""

from __future__ import annotations


class ProviderError(RuntimeError):
    """The provider reported an error in place of the rest of its reply. `code` is its own."""

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.code = code


def unreadable(what: str) -> TypeError:
    return TypeError(
        f"cannot read {what} in the stream: an item must be str, bytes or a known provider's. "
        "Adapt any other source with a generator that yields str and partialjson's Reasoning, "
        "CallFragment and Finish; see 'Any other source' in docs/providers.md"
    )
