from collections.abc import Iterable

from django import template

from firsthand import plugins
from firsthand.web.core.picker import short_name
from firsthand.web.runs.audits.choosing import without_flags
from firsthand.web.runs.audits.question import in_words, installed
from firsthand.web.runs.models import Run

register = template.Library()
register.filter(in_words)


@register.filter
def short_names(models: Iterable[str]) -> str:
    return ", ".join(map(short_name, models))


@register.filter
def plainly(sentence: str, run: Run) -> str:
    """A sentence of the run's report, with its models and options called as the pages call them."""
    names = [short_name(model) for model in run.models]
    if len(set(names)) == len(names):
        for model, name in zip(run.models, names, strict=True):
            sentence = sentence.replace(model, name)
    return without_flags(sentence)


@register.filter
def pack_title(run: Run) -> str:
    """Without opening the run, which a list of them cannot afford."""
    is_installed = not run.source and run.pack_name in plugins.names("packs")
    return in_words(installed(run.pack_name).title) if is_installed else run.pack_name
