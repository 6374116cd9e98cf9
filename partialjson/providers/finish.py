"""The providers' finish reasons, in the words that the core knows."""

from __future__ import annotations

from typing import Final

from partialjson.core.ending import CUT_OFF

_INTERRUPTED: Final = (
    *CUT_OFF,
    *"""incomplete failed error cancelled abort context_exceeded model_length pause_turn
    server_timeout schema_enforcement_failed safety recitation guardrail_intervened""".split(),
)


def normal_reason(reason: str) -> str:
    reason = reason.lower()
    # By prefix, since adding up LangChain chunks joins a reason that was sent twice.
    if reason.startswith(_INTERRUPTED):
        return "length"
    if reason.startswith("refusal"):
        return "refusal"
    return "stop" if reason == "completed" else reason
