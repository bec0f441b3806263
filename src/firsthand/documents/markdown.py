"""Replies as Markdown: the one renderer, for the chat and for reports.

It draws emphasis, lists, headings, quotations, code and tables. HTML, links and images stay as they were
typed, so a reply can neither load anything nor hide a word.

markdown-it-py is given only a reply's shape: its Markdown marks, with an `x` for each stretch of words
between them. The words are put back, escaped, into what it draws. That has three uses:

- Replies share few words but many shapes, so nearly every block is drawn from a cache.
- Each stretch keeps its place in the reply, which is what a marked span is stored as.
- Punctuation counts as a word, so `**"지방대"**는` is bold, as Korean needs and CommonMark does not allow.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from html import escape, unescape
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# Offsets into a reply, in code points: the first, and the one after the last.
Span = tuple[int, int]

# A reply with more characters than this, or with more of Markdown's marks, is shown as it was typed.
MOST_CHARACTERS, MOST_MARKS = 200_000, 10_000

# Marks, then the words up to the next marks.
_STRETCH = re.compile(
    r"""
    ( (?: [\r\n] (?: [\s>#+=:|~*-] | [0-9]{1,9}[.)](?!\S) )*  # what can open a block
        | [*`|] | [^\S\r\n]
        | \\[!-/:-@\[-`{-~]?                                  # an escape
        | \W(?=_) | _[^\w\s\\]?                               # an underscore depends on its neighbours
    )+ )
    ( (?: [^\r\n*`|\\_]* (?: [^\s*`|\\_](?!_) | [^\W_] ) )? )
    """,
    re.VERBOSE,
)
# After a blank line, a paragraph or a heading ends whatever came before, unless that is a code fence. One of
# a single line has no bearing on what follows either.
_NEW_BLOCK = re.compile(r"(?:\A|\n)\n(?=[x#]|\*\*x)([^\r\n]*(?=\n\n))?")
_HOLE = re.compile("x([0-9]+)x")
_TAG = re.compile(r"(<[^>]*>\n?)")
# What HTML or UTF-8 cannot carry.
_UNSHOWABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class Piece:
    """Text that is shown. It is `reply[start:start + len(text)]`, and lies within one element."""

    start: int
    text: str
    # The span that it is part of, and whether it is the first piece of that span.
    span: Span | None
    is_first: bool


def showable(text: str) -> str:
    """Of the same length, so that offsets hold."""
    return _UNSHOWABLE.sub("\ufffd", text)


def render(reply: str) -> Markup:
    """The reply as HTML blocks, for an element of the class `markdown`."""
    _, words, template = _taken_apart(showable(reply))
    if not words:
        return Markup(template % ())
    return Markup(template % tuple(escape("\0".join(words), quote=False).split("\0")))


def highlight(reply: str, spans: Iterable[Span] = ()) -> Markup:
    """With a `<mark>` on these spans. Each piece gives its offset as `data-at`, for reading a selection."""

    def draw(piece: Piece) -> Markup:
        tag = "mark" if piece.span else "span"
        return Markup('<{0} data-at="{1}">{2}</{0}>').format(tag, piece.start, piece.text)

    return render_pieces(reply, spans, draw)


def render_pieces(reply: str, spans: Iterable[Span], draw: Callable[[Piece], Markup]) -> Markup:
    """As `render`, with each piece of text drawn by `draw`. Pieces are cut at the ends of the spans."""
    reply, ordered = showable(reply), merged(spans)
    edges = [edge for span in ordered for edge in span]
    html: list[str] = []
    begun: set[Span | None] = {None}
    for part in _located(reply):
        if isinstance(part, str):
            html.append(part)
            continue
        start, end = part
        while start < end:
            passed = bisect_right(edges, start)
            stop = min(end, edges[passed]) if passed < len(edges) else end
            span = ordered[passed // 2] if passed % 2 else None
            html.append(draw(Piece(start, reply[start:stop], span, span not in begun)))
            begun.add(span)
            start = stop
    return Markup("".join(html))


def merged(spans: Iterable[Span]) -> list[Span]:
    """Sorted, with overlapping spans joined."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start < joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined


def _taken_apart(reply: str) -> tuple[Sequence[str], Sequence[str], str]:
    """The marks, the words after each, and HTML with a `%s` for each stretch of words.

    The first marks begin with a line feed that is not the reply's. The last have no words after them.
    """
    if len(reply) <= MOST_CHARACTERS:
        marks, words = zip(*_STRETCH.findall(f"\n{reply}\n"), strict=True)
        if _is_small(shape := "x".join(marks)):
            blocks = [shape] if "```" in shape or "~~~" in shape else filter(None, _NEW_BLOCK.split(shape))
            drawn = [(_cached if len(block) < 400 else _drawn)(block) for block in blocks]
            if None not in drawn:
                return marks, words[:-1], "".join(filter(None, drawn))
    return ["\n", ""], [reply], '<p class="typed">%s</p>\n'


def _is_small(shape: str) -> bool:
    """A table's short rows are filled up with cells, so a few marks could make very many."""
    lines = shape.splitlines() if "|" in shape else [""]
    return max(len(shape), len(lines) * max(line.count("|") for line in lines)) <= MOST_MARKS


def _drawn(shape: str) -> str | None:
    """None if a word would be lost, as in a row with more cells than its table has columns."""
    first, *rest = shape.split("x")
    html = _parser().render(first + "".join(f"x{number}x{marks}" for number, marks in enumerate(rest)))
    if len(_HOLE.findall(html)) != len(rest):
        return None
    return _HOLE.sub("%s", html.replace("%", "%%").replace("<th></th>", "<td></td>"))


_cached = lru_cache(maxsize=20_000)(_drawn)


def _located(reply: str) -> Iterator[str | Span]:
    """The rendering in order: HTML as it is, and text as its span in the reply."""
    gaps, words, template = _taken_apart(reply)
    position = -1
    between = (template % (("\0",) * len(words))).split("\0")
    for html, marks, word in zip(between, gaps, [*words, ""], strict=True):
        yield from _marks_shown(html, marks, position)
        position += len(marks)
        yield position, position + len(word)
        position += len(word)


def _marks_shown(html: str, marks: str, start: int) -> Iterator[str | Span]:
    """Spaces, and marks that turned out to be text, are found again among the marks that were typed."""
    passed = int(start < 0)
    for place, part in enumerate(_TAG.split(html)):
        if place % 2:
            yield part
            continue
        for character in unescape(part):
            if (found := marks.find(character, passed)) < 0:
                yield escape(character)
            else:
                yield start + found, start + found + 1
                passed = found + 1


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    rules = ["blockquote", "fence", "heading", "hr", "list", "table"]
    parser = MarkdownIt("zero", {"breaks": True})
    parser.enable([*rules, "backticks", "emphasis", "escape", "newline"])
    for kind in ("heading", "list_item", "table", "th", "td"):
        parser.add_render_rule(f"{kind}_open", _element)
    for kind in ("heading_close", "fence"):
        parser.add_render_rule(kind, _element)
    return parser


def _element(_renderer: object, tokens: Sequence["Token"], place: int, *_: Any) -> str:
    """Where the usual HTML would not do."""
    token = tokens[place]
    match token.type:
        # A reply's headings are no part of the page's outline.
        case "heading_open":
            return '<p class="heading"><strong>'
        case "heading_close":
            return "</strong></p>\n"
        # An item keeps the number that the model gave it.
        case "list_item_open":
            return f'<li value="{int(token.info)}">' if token.info else "<li>"
        # A wide table scrolls sideways, which a keyboard can do only to what takes the focus.
        case "table_open":
            return '<table tabindex="0">\n'
        case "fence":
            label = f"<small>{escape(token.info)}</small>\n" if token.info.strip() else ""
            return f"<pre>{label}<code>{escape(token.content)}</code></pre>\n"
    # A cell's alignment is an inline style, which the server's pages forbid.
    return f"<{token.tag}>"
