"""For developers: `python -m firsthand.reports.translate [CODE]` brings the catalogues up to date.

Name a language's code to start its catalogue. The status is 1 while any message lacks a translation.
"""

import ast
import sys
from collections.abc import Collection, Iterator
from io import BytesIO
from itertools import product
from pathlib import Path
from string import Formatter
from typing import IO, Any

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from firsthand.analysis.catalogues import FOLDER, languages
from firsthand.reports.stored import stored_text

_SOURCE = Path(__file__).parents[1]
_IMPORT = "from firsthand.analysis.words import"
_KEYWORDS: dict[str, Any] = {"say": None, "message": None, "say_count": (1, 2), "say_as": ((1, "c"), 2)}
# These two reports have a tone of their own, so they share no translation with an audit's.
_CONTEXTS = {
    "reports/study/": "study",
    "reports/templates/study.html": "study",
    "bundles/words.py": "transparency",
    "bundles/templates/": "transparency",
}
_HEADER = "# Model-written. No native speaker has reviewed it."


def _written(node: ast.expr) -> list[str]:
    """The text of an argument, or of each branch of a choice between texts."""
    if isinstance(node, ast.IfExp):
        return _written(node.body) + _written(node.orelse)
    if isinstance(node, ast.JoinedStr):
        raise SystemExit(f"An f-string cannot be translated. Give it named slots: {ast.unparse(node)}")
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def _calls(file: IO[bytes], keywords: Collection[str], *_: object, **__: object) -> Iterator[tuple[Any, ...]]:
    """A Babel extractor. Babel's own for Python loses its place where one message holds another."""
    for node in ast.walk(ast.parse(file.read())):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in keywords:
            for texts in product(*map(_written, node.args[:2])):
                yield node.lineno, node.func.id, texts, []


def _sources() -> Iterator[tuple[Any, Path, str | None]]:
    """Each file with its extractor, and the context of its messages."""
    for path in sorted((*_SOURCE.rglob("*.py"), *_SOURCE.rglob("*.html"))):
        name = path.relative_to(_SOURCE).as_posix()
        context = next((own for start, own in _CONTEXTS.items() if name.startswith(start)), None)
        if path.suffix == ".html" and name.startswith(("reports", "bundles")):
            yield "jinja2.ext:babel_extract", path, context
        # The command line has a `say` of its own, which prints.
        elif path.suffix == ".py" and (context or _IMPORT in path.read_text("utf-8")):
            yield _calls, path, context


def messages(language: str) -> Iterator[Message]:
    """Every message in the source, and the text that built-in packs and judges leave in a run."""
    yield from map(Message, filter(None, stored_text(language)))
    for method, path, usual in _sources():
        # The study report's `Say` calls itself.
        keywords = _KEYWORDS | {"self": None} if usual else _KEYWORDS
        for _, text, _, context in extract_from_file(method, path, keywords, options={"silent": "false"}):
            yield Message(text, context=context or (usual if isinstance(text, str) else None))


def updated(language: str) -> Catalog:
    """The source's messages, with the translations that the language's catalogue has of them."""
    path = FOLDER / f"{language}.po"
    old = read_po(BytesIO(path.read_bytes())) if path.exists() else Catalog(header_comment=_HEADER)
    catalogue = Catalog(language, header_comment=old.header_comment, fuzzy=False)
    for message in messages(language):
        known = old.get(message.id, message.context)
        if known and known.pluralizable == message.pluralizable and not known.fuzzy:
            message.string = known.string
        message.flags.clear()
        catalogue[message.id] = message
    return catalogue


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def _slots(text: str) -> set[str]:
    return {slot for _, slot, _, _ in Formatter().parse(text) if slot is not None}


def faults(catalogue: Catalog) -> Iterator[str]:
    for message in filter(lambda each: each.id, catalogue):
        english, forms = _forms(message.id), _forms(message.string)[: catalogue.num_plurals]
        # A language may spell a count out, or show one that English spells out.
        optional = {"number"} if message.pluralizable else set()
        wanted = set().union(*map(_slots, english)) | optional
        if not all(forms):
            yield f"{catalogue.locale} lacks: {english[0]}"
        elif any(_slots(form) | optional != wanted for form in forms):
            yield f"{catalogue.locale} has other slots than: {english[0]}"


def save(catalogue: Catalog) -> None:
    """Sorted, and with no dates or line numbers, so that a change shows only its own messages."""
    body = BytesIO()
    write_po(body, catalogue, width=0, no_location=True, omit_header=True, sort_output=True)
    fields = {
        "Language": catalogue.locale,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": catalogue.plural_forms,
    }
    header = [
        catalogue.header_comment,
        'msgid ""',
        'msgstr ""',
        *(f'"{k}: {v}\\n"' for k, v in fields.items()),
    ]
    text = "\n".join([*header, "", body.getvalue().decode().rstrip(), ""])
    (FOLDER / f"{catalogue.locale}.po").write_text(text, "utf-8", newline="\n")


def main(codes: list[str]) -> int:
    found: list[str] = []
    for language in codes or languages()[1:]:
        save(catalogue := updated(language))
        found += faults(catalogue)
    print("\n".join(found) or "Every message is translated.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
