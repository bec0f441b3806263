import datetime as dt
import io

import pytest
from support.qdpx import Opened

from firsthand.formats.qdpx import Case, Code, Coding, Project, Source, write_qdpx
from firsthand.formats.sheets import SKIPPED, Column

CODES = [Code("kind", "전략", children=[Code("a", "a"), Code("b", "b")], is_codable=False)]


def written(sources, *, codes=CODES, variables=(), cases=(), name="연구"):
    file, at = io.BytesIO(), dt.datetime(2026, 3, 1, tzinfo=dt.UTC)
    write_qdpx(file, Project("study", name, name, at, codes, variables, cases, sources))
    return Opened(file.getvalue())


@pytest.mark.parametrize(
    "before",
    ["", "지방대는 ", "👩🏽‍🎓😀", "a\r\nb\r\n\r\n", "a\rb", "\ufeff", "\x00\x1b\ufffe\ud800", "\u1112\u1161"],
)
def test_a_coding_is_on_its_words_whatever_comes_before_them(before):
    words = "게으르다 😀\r\n고 한다"
    span = (len(before), len(before) + len(words))
    project = written([Source("s", "s", f"{before}{words}\r\n뒤", codings=[Coding("a", span)])])
    assert project.coded() == [("a", "게으르다 😀\n고 한다")]


def test_two_codes_on_one_span_share_a_selection_and_no_span_means_all_of_it():
    codings = [Coding("a", (0, 2)), Coding("b", (0, 2)), Coding("b", (0, 2)), Coding("b")]
    project = written([Source("s", "s", "하나 둘", codings=codings)])
    assert project.coded() == [("a", "하나"), ("b", "하나"), ("b", "하나 둘")]
    assert len(project.all("PlainTextSelection")) == 2


def test_markup_stays_text_and_what_xml_forbids_is_replaced():
    name = '<a b="c">&amp;\n]]>\x0b'
    project = written([Source("s", name, name, description=name)], codes=[Code("a", name)], name=name)
    found = [project.root.get("name"), *(project.all(tag)[0].get("name") for tag in ("Code", "TextSource"))]
    assert {*found, *(each.text for each in project.all("Description"))} == {name.replace("\x0b", "\ufffd")}


def test_a_case_has_its_sources_and_typed_values():
    variables = [Column("score", "", "number"), Column("quoted", "", "boolean"), Column("n", "", "integer")]
    project = written(
        [Source("1", "first", "x", "p", "Interviews"), Source("2", "second", "y", "q")],
        variables=variables,
        cases=[Case("p", "단풍 1", {"score": 1e-7, "quoted": False, "n": SKIPPED})],
    )
    [case], [interviews] = project.all("Case"), project.all("Set")
    assert project.values(case) == {"score": "0.0000001", "quoted": "false"}
    assert project.names("SourceRef", case) == project.names("MemberSource", interviews) == ["first"]


def test_an_empty_project_has_none_of_the_lists_that_may_not_be_empty():
    assert [child.tag.partition("}")[2] for child in written([], codes=[]).root] == ["Users", "Description"]


def test_a_span_outside_its_source_is_refused():
    with pytest.raises(ValueError, match="outside the source"):
        written([Source("s", "s", "ab", codings=[Coding("a", (1, 3))])])
