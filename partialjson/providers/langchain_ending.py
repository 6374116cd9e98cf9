"""How a reply ended, as LangChain's integrations put it in `response_metadata`."""

from __future__ import annotations

from typing import Final

from partialjson.core.ending import Outcome, ending_of
from partialjson.providers.fields import Fields, fields_at, text_at
from partialjson.providers.gemini import read_feedback
from partialjson.providers.openai_responses import reason_of
from partialjson.providers.reply import Reply

# By `model_provider`, or by the `ls_provider` of a graph's metadata.
GIVE_A_REASON: Final = frozenset(
    """openai azure anthropic bedrock_converse cohere deepseek fireworks google_genai
    google_vertexai groq mistral mistralai ollama openrouter together xai""".split()
)
_REASON_KEYS: Final = ("finish_reason", "stop_reason", "done_reason", "stopReason")
# Of a Responses reply. Other integrations have other uses for `status`.
_STATUSES: Final = "completed incomplete failed cancelled queued in_progress".split()


def read_ending(reply: Reply, metadata: Fields) -> None:
    if "token_usage" in metadata:  # it was not streamed, so none of it was lost on the way
        reply.message.owes_reason = False
    word = _word(metadata)
    reply.note_reason(word)
    reply.note_hidden_limit(metadata.get("native_finish_reason"))
    # LangChain's word is coarser, but only it may tell of a refusal.
    normalized = metadata.get("normalized_finish_reason")
    if normalized is not None and (not word or _says_more(normalized)):
        reply.note_reason(normalized)
    if word == "refusal" and not reply.message.refusal:
        reply.refuse(text_at(fields_at(metadata, "stop_details"), "explanation"))
    elif "prompt_feedback" in metadata:
        read_feedback(reply, fields_at(metadata, "prompt_feedback"))


def _word(metadata: Fields) -> str:
    for key in _REASON_KEYS:
        word = metadata.get(key)
        if isinstance(word, str) and word:
            return reason_of(metadata, word)
    status = metadata.get("status")
    is_response = status in _STATUSES and metadata.get("model_provider") in (None, "openai")
    return reason_of(metadata, str(status)) if is_response else ""


def _says_more(normalized: str) -> bool:
    return ending_of(normalized).outcome is not Outcome.FINISHED and "other" not in normalized
