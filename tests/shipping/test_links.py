"""Every link in a Markdown file, and every page of the manual that the code names, leads somewhere."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
FOLDERS = ("benchmarks", "deploy", "docs", "src", "training")


def files(pattern):
    return [*ROOT.glob(pattern), *(path for name in FOLDERS for path in (ROOT / name).rglob(pattern))]


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """The anchors that GitHub gives to a page's headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    found = re.findall(r'(?:\]\(|<img src=")([^)"\s]+)', re.sub(r"`[^`\n]*`", "", prose(page)))
    return [link for link in found if not re.match(r"\w+:", link)]


def broken(page):
    for link in links(page):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


def test_a_missing_page_picture_or_heading_is_noticed(tmp_path):
    page = tmp_path / "a.md"
    page.write_text(
        "# What `it's` for\n```sh\n# Comment\n```\n[a](#what-its-for) [b](a.md#comment) [c](b.md) "
        '[d](https://example.org) <img src="c.png">',
        encoding="utf-8",
    )
    assert list(broken(page)) == ["a.md#comment", "b.md", "c.png"]


def test_every_link_leads_to_a_file_and_a_heading():
    assert [f"{page.relative_to(ROOT)}: {link}" for page in files("*.md") for link in broken(page)] == []


def test_every_page_that_the_code_names_exists():
    sources = [path for pattern in ("*.py", "*.yaml", "*.html", "Makefile") for path in files(pattern)]
    missing = [
        f"{source.relative_to(ROOT)}: {name}"
        for source in sources
        for name in re.findall(r"(?<![\w/])docs/[\w/-]+\.md", source.read_text(encoding="utf-8"))
        if not (ROOT / name).exists()
    ]
    assert missing == []
