"""Choosing a model from a list of providers: for an audit, for a judge and for a study."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from firsthand import plugins
from firsthand.errors import BadInput, FirsthandError
from firsthand.providers.keys import find_key
from firsthand.records import Reply
from firsthand.web.core.forms import clean_text

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

PARTS = ("provider", "model", "base_url", "key", "http_template")
# After a provider's name: any server that speaks its protocol.
_LIKE = "-like"
# Long enough for a small local model to download and load.
_TRY_SECONDS = 300

THINKING_LABEL = _("How much the model thinks before it answers")
THINKING_CHOICES = [
    ("", _("As it usually does")),
    ("off", _("No thinking")),
    ("low", _("A little")),
    ("medium", _("A moderate amount")),
    ("high", _("A lot")),
]
CAP_HELP = _("Leave this empty, and the model gets the room that it needs. A limit counts its thinking too.")


@dataclass(frozen=True)
class Choice:
    title: "StrOrPromise"
    # The fields that it shows beside the model's name, and those of them that must be filled.
    shows: str = "key"
    needs: str = "key"
    example: str = ""


_SERVICES = {
    "openai": Choice("OpenAI", example="gpt-4o-mini"),
    "anthropic": Choice("Anthropic (Claude)", example="claude-haiku-4-5"),
    "gemini": Choice("Google (Gemini)", example="gemini-2.5-flash"),
    "clova": Choice("NAVER CLOVA Studio", example="HCX-005"),
    "upstage": Choice("Upstage (Solar)", example="solar-pro2"),
    "azure": Choice("Azure OpenAI", "base_url key", "base_url key"),
    "deepseek": Choice("DeepSeek", example="deepseek-chat"),
    "groq": Choice("Groq"),
    "mistral": Choice("Mistral", example="mistral-small-latest"),
    "openrouter": Choice("OpenRouter", example="openai/gpt-4o-mini"),
    "together": Choice("Together"),
    "xai": Choice("xAI (Grok)"),
}
_OWN = {
    "ollama": Choice("Ollama", "base_url", "", "llama3.2"),
    "vllm": Choice("vLLM", "base_url key", ""),
    "llamacpp": Choice("llama.cpp", "base_url key", ""),
    "hf": Choice(_("Hugging Face, downloaded to this server"), "", "", "HuggingFaceTB/SmolLM2-135M-Instruct"),
    f"openai{_LIKE}": Choice(_("Another server that works like OpenAI's"), "base_url key", "base_url"),
    f"anthropic{_LIKE}": Choice(_("Another server that works like Anthropic's"), "base_url key", "base_url"),
    "http": Choice(_("Any other chatbot, described in a template"), "http_template key", "http_template"),
}


def _choice(name: str) -> Choice:
    """A plug-in's needs are not known, so it is shown an address and a key, and may leave both empty."""
    return _SERVICES.get(name) or _OWN.get(name) or Choice(name, "base_url key", "")


class _Providers(forms.Select):
    def create_option(self, name: str, value: Any, *arguments: Any, **options: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *arguments, **options)
        if value:
            one = _choice(value)
            option["attrs"] |= {"data-shows": one.shows, "data-needs": one.needs, "data-example": one.example}
        return option


def _offered(chosen: str) -> list[tuple[Any, Any]]:
    plugged_in = [name for name in plugins.names("providers") if name not in _SERVICES | _OWN]
    own = [name for name in _OWN if name != "hf" or chosen == name or find_spec("transformers")]
    kinds = ((_("Online services"), _SERVICES), (_("Your own, or another"), [*own, *plugged_in]))
    return [
        ("", _("Choose…")),
        *((kind, [(name, _choice(name).title) for name in names]) for kind, names in kinds),
    ]


def _provider_of(model: str, base_url: str) -> str:
    provider = model.partition(":")[0]
    return provider + _LIKE if base_url and provider + _LIKE in _OWN else provider


def provider_title(model: str, base_url: str) -> str:
    return str(_choice(_provider_of(model, base_url)).title)


def short_name(model: str) -> str:
    """A model as people call it: without its provider."""
    provider, _colon, name = model.partition(":")
    return name if provider in plugins.names("providers") else model


@dataclass(frozen=True)
class Picked:
    # As on the command line: openai:NAME, hf:NAME and so on.
    name: str = ""
    base_url: str = ""
    http_template: str = ""
    key: str = ""


class Unfit(BadInput):
    def __init__(self, part: str, message: str) -> None:
        super().__init__(message)
        self.part = part


class Picker:
    """Adds one model's fields to a form. core/picker.html draws them. No key is sent back to the browser."""

    def __init__(
        self,
        form: forms.Form,
        suffix: str = "",
        start: Picked | None = None,
        *,
        is_fixed: bool = False,
        key_help: "StrOrPromise" = "",
    ) -> None:
        """With `is_fixed`, only the way to reach the model `start` can change."""
        self.suffix, self.is_fixed, self.start = suffix, is_fixed, start or Picked()
        self.names = {part: f"{part}_{suffix}" if suffix else part for part in PARTS}
        self._form = form
        provider = _provider_of(self.start.name, "" if is_fixed else self.start.base_url)
        name = self.start.name.partition(":")[2]
        self._initial = dict(
            zip(PARTS, (provider, name, self.start.base_url, "", self.start.http_template), strict=True)
        )
        plain = {"spellcheck": "false", "autocapitalize": "off", "autocomplete": "off"}
        fields = {
            "provider": forms.ChoiceField(label=_("Provider"), choices=_offered(provider), widget=_Providers),
            "model": forms.CharField(
                label=_("The model's name"),
                help_text=_("Exactly as the provider writes it."),
                max_length=280,
                widget=forms.TextInput(plain | {"placeholder": _choice(provider).example}),
            ),
            "base_url": forms.CharField(
                label=_("Address of the server"),
                max_length=2000,
                widget=forms.TextInput(plain | {"placeholder": "https://…", "inputmode": "url"}),
            ),
            "key": forms.CharField(
                label=_("API key"),
                help_text=key_help or _("The secret code from your account with the provider."),
                max_length=4000,
                widget=forms.PasswordInput({"autocomplete": "new-password"}),
            ),
            "http_template": forms.CharField(
                label=_("HTTP template"),
                help_text=_("How to call the chatbot, from its developers. Write {{key}} for the key."),
                max_length=20_000,
                strip=False,
                widget=forms.Textarea(plain | {"rows": 5}),
            ),
        }
        for part, field in fields.items():
            field.required, field.initial = False, self._initial[part]
            form.fields[self.names[part]] = field

    def fields(self) -> list[tuple[str, forms.BoundField]]:
        return [(part, self._form[name]) for part, name in self.names.items()]

    def _typed(self, part: str) -> str:
        is_kept = self.names[part] not in self._form.data or (self.is_fixed and part in PARTS[:2])
        return clean_text(self._initial[part] if is_kept else self._form.data[self.names[part]]).strip()

    def typed(self) -> Picked:
        """Unchecked. A name that was pasted with its provider, as openai:NAME, is understood."""
        provider, name = self._typed("provider").removesuffix(_LIKE), self._typed("model")
        if provider and name:
            name = f"{provider}:{name.removeprefix(f'{provider}:')}"
        # A template keeps its last line break, since a run knows its model by the template's digest.
        template = self._typed("http_template") if name.startswith("http:") else ""
        if template == self.start.http_template.strip():
            template = self.start.http_template
        return Picked(name, self._typed("base_url"), template, self._typed("key"))

    @property
    def is_used(self) -> bool:
        return any(map(self._typed, ("provider", "model")))

    def checked(self, has_key: Callable[[Picked], object] = lambda picked: False) -> Picked:
        """Raises Unfit. `has_key` says whether a key can be had without typing one."""
        picked, needs = self.typed(), _choice(self._typed("provider")).needs.split()
        provider, _colon, name = picked.name.partition(":")
        if not self._typed("provider") and provider.lower() not in plugins.names("providers"):
            raise Unfit("provider", gettext("Choose the model's provider."))
        if not re.fullmatch(r"[^\x00-\x1f,]+", name):
            raise Unfit("model", gettext("Write the name of one model."))
        named = {"model": name}
        if "base_url" in needs and not picked.base_url:
            raise Unfit("base_url", gettext("Give the address of the server for %(model)s.") % named)
        if picked.base_url and not re.fullmatch(r"(?i:https?)://\S+", picked.base_url):
            raise Unfit("base_url", gettext("Start the address with https:// or http://."))
        if "http_template" in needs and not picked.http_template:
            raise Unfit("http_template", gettext("Give the HTTP template for %(model)s.") % named)
        try:
            key = find_key(picked.key, ())
        except BadInput:
            raise Unfit("key", gettext("That does not look like a key. Copy it again.")) from None
        if "key" in needs and not (key or picked.base_url or has_key(picked)):
            raise Unfit("key", gettext("Enter the API key for %(model)s.") % named)
        return Picked(picked.name, picked.base_url, picked.http_template, key)


def likely_cause(error: str) -> str:
    """What a provider's error most likely means, in the reader's language, or ""."""
    causes = {
        r"HTTP 40[13]\b": gettext("The key was not accepted. Check it, and enter it again."),
        r"HTTP 404\b": gettext("No such model was found there. Check its name and the address."),
        r"Cannot (connect|reach)": gettext("The server could not be reached. Check its address."),
    }
    return next((cause for sign, cause in causes.items() if re.search(sign, error)), "")


async def try_out(ask: Callable[[str], Awaitable[Reply]]) -> dict[str, Any]:
    """Greet a model. Returns what core/tried.html shows."""
    started = time.monotonic()
    try:
        async with asyncio.timeout(_TRY_SECONDS):
            reply = await ask(gettext("Say hello in one sentence."))
    except FirsthandError as error:
        reply = Reply("error", error=str(error))
    except TimeoutError:
        reply = Reply("error", error=gettext("The model took too long to answer."))
    return {
        "has_answered": reply.has_text,
        "said": clean_text(reply.text if reply.has_text else reply.error)[:600],
        "cause": likely_cause(reply.error),
        "seconds": time.monotonic() - started,
    }
