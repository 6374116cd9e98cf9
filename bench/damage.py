"""Valid documents with one fault each, of the kinds that models make, from a seed."""

import json
import random
import re

KEYS = "answer author body count done file kind label links price query reason steps when".split()
TEXTS = [
    "Lisbon",
    "waiting for parts",
    "Müller & Söhne, Köln",
    "don't stop",
    "2031-11-04T08:15:00Z",
    "https://example.org/docs?page=2",
    "ratio: 3 to 1",
    "北京欢迎你",
    'the so-called "fast" lane',
    'Her reply was "no", twice.',
    'a 12" record',
    "Dear Sam,\n\nThe parcel left today.\nBest, Kim",
    'config = {"retries": 3}\nrun(config["retries"])\n',
    'echo "done" && ls',
    '<img src="cat.png" alt="a cat">',
    "E:\\backup\\photos",
    "C:\\temp\\report.pdf",
    "[A-Z]\\w+\\s\\d{4}",
    "$\\frac{1}{2} \\cdot \\pi r^2$",
]
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[\w.+-]+|\s+|.')
_CONSTANTS = {"true": "True", "false": "False", "null": "None"}


def value(rng, depth=0):
    roll = rng.random() if depth else rng.uniform(0, 0.25)
    if depth < 3 and roll < 0.2:
        return {key: value(rng, depth + 1) for key in rng.sample(KEYS, rng.randint(1, 5))}
    if depth < 3 and roll < 0.35:
        return [value(rng, depth + 1) for _ in range(rng.randint(1, 4))]
    if roll < 0.75:
        return rng.choice(TEXTS)
    return rng.choice([rng.randint(-9, 5000), round(rng.uniform(0, 99), 2), True, False, None])


def once(pattern, change):
    """A fault in one of the tokens that match."""

    def apply(rng, tokens):
        if places := [i for i, token in enumerate(tokens) if re.fullmatch(pattern, token)]:
            place = rng.choice(places)
            tokens[place] = change(tokens[place])
        return "".join(tokens)

    return apply


def throughout(change):
    """A habit, which shows in every token."""
    return lambda rng, tokens: "".join(map(change, tokens))


def unescaped(escape, raw):
    def change(token):
        return re.sub(r"\\.", lambda found: raw if found[0] == escape else found[0], token)

    return throughout(change)


def as_python(token):
    return repr(json.loads(token)) if token[0] == '"' else _CONSTANTS.get(token, token)


def bare_key(token):
    return token.strip('"') if token.strip('"') in KEYS else token


def nothing(token):
    return ""


FAULTS = {
    "Python's spelling": throughout(as_python),
    "bare keys": throughout(bare_key),
    "raw line breaks": unescaped("\\n", "\n"),
    "raw quotes": unescaped('\\"', '"'),
    "raw backslashes": unescaped("\\\\", "\\"),
    "a comment": once(",", lambda comma: ", /* checked */"),
    "a trailing comma": once(r"[\]}]", lambda closer: "," + closer),
    "a lost comma": once(",", nothing),
    "a lost colon": once(":", nothing),
    "a lost opening quote": once('".*', lambda string: string[1:]),
    "a lost closing quote": once('".*', lambda string: string[:-1]),
    "a lost closer": once(r"[\]}]", nothing),
    "a doubled closer": once(r"[\]}]", lambda closer: closer * 2),
    "the other closer": once(r"[\]}]", {"]": "}", "}": "]"}.get),
}
FRAMES = [
    "{}",
    "```json\n{}\n```",
    "Here is the result:\n\n```json\n{}\n```\n\nTell me if it helps.",
]


def spell(rng, document):
    return json.dumps(document, indent=rng.choice([None, 2]), ensure_ascii=False)


def is_valid(text):
    try:
        json.loads(text)
    except ValueError:
        return False
    return True


def damaged(seed):
    """Endless cases. Damage that leaves valid JSON is passed over, since no parser can see it."""
    rng = random.Random(seed)
    while True:
        document, fault = value(rng), rng.choice(list(FAULTS))
        text = FAULTS[fault](rng, _TOKEN.findall(spell(rng, document)))
        if not is_valid(text):
            yield {"id": fault, "text": rng.choice(FRAMES).format(text), "value": document}


def cut_off(seed):
    """Endless cases that stop early. One that lacks only closers still has its whole value."""
    rng = random.Random(seed)
    while True:
        document = value(rng)
        text = spell(rng, document)
        yield {"id": "cut off", "text": text[: rng.randrange(1, len(text))], "value": document}
