"""What a call costs, in tokens."""

from firsthand.records import Reply, Request

# For a provider that counts no tokens. Three bytes are one Hangul syllable, or most of an English token.
_BYTES_A_TOKEN = 3
# Providers add a few tokens around each message, and a template of their own around them all.
_AROUND_A_MESSAGE = 16


def of(request: Request, reply: Reply) -> int:
    sent = reply.input_tokens or _sent(request)
    return sent + (reply.output_tokens or _estimate(reply.text + reply.reasoning))


def at_most(request: Request) -> int:
    return _sent(request) + _AROUND_A_MESSAGE * len(request.messages) + request.settings.room


def _sent(request: Request) -> int:
    return sum(_estimate(message.content) for message in request.messages)


def _estimate(text: str) -> int:
    return len(text.encode(errors="replace")) // _BYTES_A_TOKEN
