"""Reads what a running process writes to a pipe or a terminal."""

import os
import select


def read_until(descriptor, wanted):
    """What has been written once `wanted` shows. Fails rather than waiting for ever."""
    seen = b""
    while wanted not in seen:
        assert select.select([descriptor], [], [], 30)[0], f"no {wanted} in {seen}"
        chunk = os.read(descriptor, 65536)
        assert chunk, f"no {wanted} in {seen}"
        seen += chunk
    return seen
