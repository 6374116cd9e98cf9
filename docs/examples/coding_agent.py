"""One turn of a coding agent, on a replayed OpenAI chat stream. Its files are kept in memory."""

from pathlib import Path

from pydantic import BaseModel

import partialjson as pj

FILES = {"greet.py": "print('hi')\n"}


class Read(BaseModel):
    path: str

    def run(self) -> str:
        return FILES.get(self.path, "No such file")


class Write(BaseModel):
    path: str
    content: str

    def run(self) -> str:
        FILES[self.path] = self.content
        return f"Wrote {len(self.content)} characters"


def show(heading: str, text: str, shown: list[str]) -> None:
    text = text if shown[-1:] == [heading] else f"\n[{heading}]\n{text}"
    shown.append(heading)
    print("".join(c for c in text if c.isprintable() or c in "\n\t"), end="", flush=True)


# In your program, this is client.chat.completions.create(..., stream=True).
chunks = pj.stream(Path(__file__).with_name("coding_agent.jsonl").read_bytes()).documents()
shown: list[str] = []
reply = pj.stream(chunks)
calls = reply.tool_calls(tools=[Read, Write], text="content", errors="yield")
for name, out in reply.merge(thinking=reply.reasoning(), saying=reply.content(), call=calls):
    if name != "call":
        show(name, out, shown)
    elif out.delta:
        show(f"writing {out.args.path}", out.delta, shown)

for call in reply.collect():  # each of these goes back to the model as a tool result
    show(f"result of {call.id}", call.args.run() if call.done else f"Error: {call.error}", shown)
print()
