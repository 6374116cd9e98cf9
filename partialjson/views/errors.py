"""What the views raise besides the core's errors. Not compiled, so that these pickle."""

from partialjson.core.errors import ParseError


class NoFinalAnswerError(ParseError):
    """The reply ends with no final answer."""
