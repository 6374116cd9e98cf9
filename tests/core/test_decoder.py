import codecs
import random

from partialjson.core.decoder import Decoder

GOOD = [character.encode() for character in "a\x7f\x80é\u07ff\u0800今\uffff\U00010000\U0010ffff"]
BAD = [
    *(b"\x80", b"\xc1\xbf", b"\xe0\x9f\xbf", b"\xed\xa0\x80", b"\xf0\x8f\xbf\xbf"),
    *(b"\xf4\x90\x80\x80", b"\xf8\x88\x80\x80", b"\xff", b"\xe4\xbb", b"\xf0\x9f"),
]


def ours(chunks):
    decoder, text = Decoder(), ""
    for chunk in chunks:
        text += decoder.decode(chunk)
        if decoder.has_failed:
            break
    return text, decoder.has_failed or decoder.bytes_due > 0


def standard(data):
    try:
        return codecs.decode(data), False
    except UnicodeDecodeError as error:
        return data[: error.start].decode(), True


def test_it_agrees_with_the_standard_decoder_under_any_chunking():
    rng = random.Random(0)
    for _ in range(3000):
        data = b"".join(rng.choices(GOOD * 12 + BAD, k=rng.randint(0, 14)))
        cuts = sorted(rng.randint(0, len(data)) for _ in range(rng.randint(0, 6)))
        chunks = [data[a:b] for a, b in zip([0, *cuts], [*cuts, len(data)], strict=True)]
        assert ours(chunks) == standard(data), chunks
