"""The tokenizer's states, named for what comes next."""

from typing import Final

# Between tokens, where white space is skipped.
VALUE: Final = 0
FIRST_ITEM: Final = 1
FIRST_KEY: Final = 2
KEY: Final = 3
COLON: Final = 4
SEPARATOR: Final = 5
NOTHING: Final = 6  # the root is whole
# Inside a token.
STRING_TEXT: Final = 7
DIGITS: Final = 8
WORD_TEXT: Final = 9
LINE_COMMENT: Final = 10
BLOCK_COMMENT: Final = 11
