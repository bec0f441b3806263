"""What `firsthand doctor` checks without a server. A check changes nothing, and shows no secret."""

from dataclasses import dataclass
from typing import Literal, Self


@dataclass(frozen=True)
class Check:
    """What was seen. After a warning or a failure, the text goes on to say what to do."""

    state: Literal["ok", "note", "warning", "failed"]
    subject: str
    text: str

    @classmethod
    def ok(cls, subject: str, text: str) -> Self:
        return cls("ok", subject, text)

    @classmethod
    def note(cls, subject: str, text: str) -> Self:
        return cls("note", subject, text)

    @classmethod
    def warning(cls, subject: str, text: str) -> Self:
        return cls("warning", subject, text)

    @classmethod
    def failed(cls, subject: str, text: str) -> Self:
        return cls("failed", subject, text)
