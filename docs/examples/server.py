"""Streams a model's JSON to a browser as patches. Run it with `python docs/examples/server.py`."""

import argparse
import json
import logging
from pathlib import Path

import uvicorn
from fastapi import FastAPI, HTTPException
from fastapi.staticfiles import StaticFiles
from sse_starlette import EventSourceResponse

import partialjson as pj
from partialjson.testing.replay import ReplayChatModel

PROMPT = "Describe three countries in JSON: {countries: [{name, capital, population, summary}]}"
REPLY = """Here are three countries:

```json
{"countries": [
  {"name": "France", "capital": "Paris", "population": 68400000,
   "summary": "Reaches from the Channel to the Mediterranean, with the Alps on its eastern side."},
  {"name": "Spain", "capital": "Madrid", "population": 48600000,
   "summary": "Covers most of the Iberian Peninsula, around a high and dry central plateau."},
  {"name": "Japan", "capital": "Tokyo", "population": 124000000,
   "summary": "A chain of mountainous islands along the western edge of the Pacific."}
]}
```"""


def replayed_models(delay):
    """One model for each way that a reply can end."""
    replies = {
        "whole": (REPLY, "stop"),
        "cut-off": (REPLY[: REPLY.index("000000,")], "length"),
        "malformed": (REPLY.replace('"Tokyo",', '"Tokyo": : ,'), "stop"),
        "empty": ('{"note": "I know of no countries."}', "stop"),
    }
    return {
        name: ReplayChatModel(replies=[text], finish_reason=reason, delay=delay)
        for name, (text, reason) in replies.items()
    }


def message(event, data):
    return {"event": event, "data": json.dumps(data, allow_nan=False)}


def ending(event, sentence, cause=""):
    """`sentence` is for a visitor, and `cause` for whoever wants the parser's own words."""
    return message(event, {"sentence": sentence, "cause": str(cause)})


async def messages(model):
    """Patches, then one message that says how the reply ended."""
    try:
        async with pj.astream(model.astream(PROMPT)) as reply:
            async for operations in reply.patches(append=True):
                yield message("patch", operations)
    except pj.TruncatedError:
        yield ending("cut-off", "The reply stopped early, so these cards are incomplete.")
    except pj.RefusalError as error:
        yield ending("failed", "The model declined to answer.", error)
    except pj.ParseError as error:
        yield ending("failed", "The reply could not be read, so do not rely on it.", error)
    except Exception:
        # A provider's error can hold details that are not for visitors.
        logging.exception("The reply failed")
        yield ending("failed", "The reply could not be sent. The server's log has the cause.")
    else:
        yield ending("finished", "The reply is whole.")


def create_app(models):
    """`models` maps names to LangChain chat models. The page has a button for each."""
    app = FastAPI(openapi_url=None)

    @app.get("/replies")
    async def replies():
        return list(models)

    @app.get("/countries")
    async def countries(reply: str):
        if reply not in models:
            raise HTTPException(404, "No such reply")
        return EventSourceResponse(messages(models[reply]))

    app.mount("/", StaticFiles(directory=Path(__file__).parent / "page", html=True))
    return app


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--delay", type=float, default=0.03, help="seconds between tokens")
    args = parser.parse_args()
    uvicorn.run(create_app(replayed_models(args.delay)), host="127.0.0.1", port=args.port)
