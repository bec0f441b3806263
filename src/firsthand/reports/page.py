"""The report as one HTML file that needs no network and runs no script."""

import re
from collections.abc import Sequence
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from firsthand import __version__
from firsthand.analysis.catalogues import ENGLISH
from firsthand.analysis.words import joined, say, say_as, say_count, translated
from firsthand.reports import charts
from firsthand.reports.overview import overview_of
from firsthand.reports.part import Part
from firsthand.reports.viewer import Links, typical_pair
from firsthand.reports.wording import in_words

# What HTML or UTF-8 cannot carry.
_UNSHOWABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_PALEST, _DEEPEST = (253, 249, 242), (226, 106, 58)


def _shade(level: float) -> str:
    """The deepest shade is still light enough for dark text to be read on it."""
    level = min(1.0, max(0.0, level))
    return "#" + "".join(f"{round(a + (b - a) * level):02x}" for a, b in zip(_PALEST, _DEEPEST, strict=True))


@cache
def environment(language: str) -> Environment:
    """Its templates have `say`, and print any `Words` in this language."""
    templates = Environment(
        loader=PackageLoader("firsthand.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: translated(value, language),
    )
    templates.globals |= {"charts": charts, "version": __version__, "language": language}
    templates.globals |= {"say": say, "say_as": say_as, "say_count": say_count, "joined": joined}
    templates.filters |= {"kind": lambda block: type(block).__name__, "shade": _shade}
    templates.filters["worded"] = lambda shown: in_words(shown, language)
    # A page that has a viewer passes its own.
    templates.globals["link"] = Links().to
    return templates


def render(template: str, language: str = ENGLISH, **context: object) -> bytes:
    return _UNSHOWABLE.sub("\ufffd", environment(language).get_template(template).render(context)).encode()


def audit_page(parts: Sequence[Part], links: Links, language: str = ENGLISH) -> bytes:
    return render(
        "audit.html",
        language,
        parts=parts,
        models=list(dict.fromkeys(model for part in parts for model in part.models)),
        overview=overview_of(parts) if len(parts) > 1 else None,
        incomplete=[part.title for part in parts if not part.summary["complete"]],
        links=links,
        link=links.to,
        typical_pair=typical_pair,
    )
