"""The models that a study tests. A protocol is shared and published, so it never holds a key."""

import re
from typing import Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, field_validator, model_validator

from firsthand.records import Effort, Settings
from firsthand.web.core.protocol.base import Id, Invalid, Part, Text, Words
from firsthand.web.core.protocol.care import WebAddress

_CREDENTIAL = re.compile(r"""(?i)(?:authorization|api[-_]?key|cookie|token|secret)["']? *[:=]([^\n,&]+)""")
# An opening request's `keep` says where in a response a token is, and holds none.
_KEEP = re.compile(r"""\bkeep["']?: *\{[^{}]*\}|^( *)keep: *\r?\n(?:\1 +\S.*\n?)+""", re.MULTILINE)


class StudyModel(Part):
    id: Id
    # The masked name, which is all that participants see.
    name: Text
    # As on the command line: openai:NAME, hf:NAME and so on.
    model: Words = Field(max_length=300)
    base_url: WebAddress = ""
    # For the provider `http`: its YAML template, as text.
    http_template: Words = ""
    system_prompt: Words = ""
    # Without a cap, the model is given the room that it needs.
    max_tokens: int | None = Field(default=None, ge=1, le=200_000)
    reasoning: Literal["", Effort] = ""
    temperature: float | None = Field(default=None, ge=0, le=2)
    per_minute: int | None = Field(default=None, ge=1, le=1_000_000)

    @field_validator("model")
    @classmethod
    def _provider_and_name(cls, model: str) -> str:
        found = re.fullmatch(r"([A-Za-z][A-Za-z0-9_-]*) *: *(\S.*)", model)
        if found is None:
            raise Invalid("write the model as provider:name, such as openai:gpt-4o-mini")
        return f"{found[1].lower()}:{found[2]}"

    @field_validator("base_url")
    @classmethod
    def _holds_no_key(cls, address: str) -> str:
        parts = urlsplit(address)
        if "@" in parts.netloc or re.search(r"(?i)(key|token|secret|password|sig)[^=&]*=", parts.query):
            raise Invalid("the address holds a password or key: take it out, and enter it as the key")
        return address

    @field_validator("http_template")
    @classmethod
    def _template_holds_no_key(cls, template: str) -> str:
        if any("{{" not in match[1] for match in _CREDENTIAL.finditer(_KEEP.sub("", template))):
            raise Invalid("the template holds a key: write {{key}} there, and enter it as the key")
        return template

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.http_template and self.provider != "http":
            raise Invalid("only the provider 'http' takes an HTTP template", "http_template")
        return self

    @property
    def provider(self) -> str:
        return self.model.partition(":")[0]

    @property
    def settings(self) -> Settings:
        return Settings(
            max_tokens=self.max_tokens, temperature=self.temperature, reasoning=self.reasoning or None
        )
