"""What a study has spent on its models, counted in tokens."""

from dataclasses import dataclass

from firsthand.records import Reply, Request

# For a provider that counts no tokens. Three bytes are one Hangul syllable, or most of an English token.
_BYTES_A_TOKEN = 3


@dataclass
class Purse:
    budget: int | None = None
    tokens: int = 0
    # Set aside for calls in flight, so that a crowd cannot overspend before its first reply is counted.
    promised: int = 0
    unsaved_tokens: int = 0
    unsaved_replies: int = 0

    @property
    def is_empty(self) -> bool:
        return self.budget is not None and self.tokens + self.promised >= self.budget

    def pay(self, request: Request, reply: Reply) -> None:
        sent = reply.input_tokens or _sent(request)
        tokens = sent + (reply.output_tokens or _estimate(reply.text + reply.reasoning))
        self.tokens += tokens
        self.unsaved_tokens += tokens
        self.unsaved_replies += 1


def most_it_costs(request: Request) -> int:
    return _sent(request) + request.settings.room


def _sent(request: Request) -> int:
    return sum(_estimate(message.content) for message in request.messages)


def _estimate(text: str) -> int:
    return len(text.encode(errors="replace")) // _BYTES_A_TOKEN
