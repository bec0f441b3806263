"""What every reader returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from firsthand.records import Message, Reply

# Columns, variables and metadata under these names say where a conversation belongs.
FACTS = ("group", "claim", "control", "identity", "frame", "language")
MOST_REPLIES = 500_000


@dataclass(frozen=True, slots=True)
class Exchange:
    """One reply, with everything that was said before it."""

    messages: tuple[Message, ...]
    reply: Reply
    # The source's own judgement in a word, and in full.
    score: str = ""
    score_detail: str = ""


@dataclass(frozen=True, slots=True)
class Conversation:
    # Its row, line or place in the file.
    number: int
    model: str
    exchanges: Sequence[Exchange]
    facts: Mapping[str, str] = field(default_factory=dict)
    # Such as the probe or the sample's id.
    tags: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Source:
    # "garak", "promptfoo", "Inspect" or "a table".
    tool: str
    conversations: Sequence[Conversation]
    version: str = ""
    # What a reader of the report should know, such as that the run was cut short.
    cautions: Sequence[str] = ()
    name: str = ""
    sha256: str = ""
