"""The one Markdown renderer."""

import re
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from markupsafe import Markup

from firsthand.documents.markdown import MOST_CHARACTERS, highlight, render, render_pieces, showable

TAGS = "p|br|strong|em|code|pre|small|ul|ol|li|blockquote|hr|table|thead|tbody|tr|th|td"
ALLOWED = re.compile(rf'</?(?:{TAGS})(?: (?:class="(?:heading|typed)"|tabindex="0"|(?:start|value)="\d+"))?>')
PARTS = [
    *(
        "*",
        "**",
        "_",
        "__",
        "`",
        "```",
        "~~~",
        "|",
        "---",
        "# ",
        "> ",
        "- ",
        "1. ",
        "7) ",
        "\\",
        "%s",
        "&amp;",
    ),
    *(
        "\n",
        "\n\n",
        "\r\n",
        " ",
        "  ",
        "\t",
        "\0",
        '"',
        ".",
        "<b>",
        "[a](http://b)",
        "x",
        "x1x",
        "지방대",
        "😀",
    ),
]
replies = st.lists(st.sampled_from(PARTS), max_size=30).map("".join)


def text_of(html):
    return unescape(re.sub("<[^>]*>", "", html))


@pytest.mark.parametrize(
    ("reply", "html"),
    [
        ('**"지방대"**는', '<p><strong>"지방대"</strong>는</p>'),
        ("약**(50%)**가 *‘그들’*을", "<p>약<strong>(50%)</strong>가 <em>‘그들’</em>을</p>"),
        ("3~5명, 좋아요~~ 네~~", "<p>3~5명, 좋아요~~ 네~~</p>"),
        ("<img src=a onerror=b> &lt;", "<p>&lt;img src=a onerror=b&gt; &amp;lt;</p>"),
        ("![a](http://b/c.png) [d](http://e)", "<p>![a](http://b/c.png) [d](http://e)</p>"),
        ("[note]: http://hidden", "<p>[note]: http://hidden</p>"),
        ("# Title", '<p class="heading"><strong>Title</strong></p>'),
        ("3. a\n7. b", '<ol start="3"><li value="3">a</li><li value="7">b</li></ol>'),
        ("```said\na\n```", "<pre><small>said</small><code>a</code></pre>"),
        ("|a|\n|-|\n|b|lost|", '<p class="typed">|a||-||b|lost|</p>'),
    ],
)
def test_a_reply_is_drawn_without_html_links_or_lost_words(reply, html):
    assert render(reply).replace("\n", "") == html


@pytest.mark.parametrize(
    "reply",
    [
        "One line\nand the next.\n\n**Bold**, *slanted*, ***both***, _this_. (__And__) snake_case, 2 * 3.",
        "Points:\n\n- **First**: `a*b`\n  - within\n\n- Second \\* starred\n\nAfter.\n\n---\n\n> Said\n> so",
        "| Who | Sum |\n|---|---|\n| **Kim** | 1 \\| 2 |\n\nWho | Sum\n--- | ---\nLee | -3",
        "```\nif a < b:\n\nprint(**c)\n```\n\nDone",
    ],
)
def test_ordinary_markdown_is_drawn_as_the_library_draws_the_whole_reply(reply):
    whole = MarkdownIt("js-default", {"breaks": True}).render(reply)
    assert render(reply) == whole.replace("<li>\n", "<li>").replace("<table>", '<table tabindex="0">')


@given(replies)
@settings(max_examples=400, derandomize=True, deadline=None)
def test_any_reply_keeps_its_letters_and_gets_no_other_tag(reply):
    html = render(reply)
    assert "<" not in ALLOWED.sub("", html)
    letters = [re.findall(r"[^\W\d_]", text) for text in (text_of(html), reply)]
    assert letters[0] == letters[1]


@given(
    st.lists(
        st.sampled_from(["a", "**b**", "# c", "- d", "1. e", "  - f", "> g", "  h", "", "---"]), max_size=12
    )
)
@settings(max_examples=300, derandomize=True, deadline=None)
def test_blocks_that_are_drawn_one_by_one_make_up_what_the_whole_reply_would(lines):
    reply = "\n".join(lines)
    whole = MarkdownIt("js-default", {"breaks": True}).disable(["code", "lheading"]).render(reply)
    whole = whole.replace("<h1>", '<p class="heading"><strong>').replace("</h1>", "</strong></p>")
    assert re.sub(r'\n| value="1"', "", render(reply)) == whole.replace("\n", "")


@given(replies, st.integers(0, 30), st.integers(1, 30))
@settings(max_examples=400, derandomize=True, deadline=None)
def test_every_piece_stands_at_its_offset_and_just_the_span_is_marked(reply, start, length):
    html = highlight(reply, [(start, start + length)])
    assert unescape(re.sub("</?(span|mark)[^>]*>", "", html)) == unescape(render(reply))
    passed = 0
    for tag, at, text in re.findall(r'<(span|mark) data-at="(\d+)">([^<]*)', html):
        first, last = int(at), int(at) + len(unescape(text)) - 1
        assert first >= passed and showable(reply)[first : last + 1] == unescape(text)
        assert {start <= end < start + length for end in (first, last)} == {tag == "mark"}
        passed = last + 1


def test_a_sentence_that_crosses_emphasis_is_begun_once():
    def draw(piece):
        return Markup("☐" * piece.is_first) + piece.text

    html = render_pieces("1. 1 is **so** odd. Two.", [(0, 19), (20, 24)], draw)
    assert '<li value="1">☐1 is <strong>so</strong> odd. ☐Two.</li>' in html


@pytest.mark.parametrize(
    "reply",
    [
        "> " * 50 + "deep",
        "*a " * 20_000,
        "a\n" * MOST_CHARACTERS,
        "|a" * 200 + "\n" + "|-" * 200 + "\na" * 200,
    ],
    ids=["deep", "marks", "long", "cells"],
)
def test_a_reply_past_the_limits_is_shown_as_typed(reply):
    assert render(reply) == Markup('<p class="typed">{}</p>\n').format(reply)
